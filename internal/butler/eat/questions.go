package eat

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

// Questions are the few to ask somebody who has said nothing. Each may be skipped.
func Questions() []group.Question {
	return []group.Question{
		{Topic: string(constraint.CuisineLike), Text: lang.T("What do you feel like? (noodles, something light, ...)", "想吃点什么？（面食、清淡点的……）")},
		{Topic: string(constraint.AvoidIngredient), Text: lang.T("Anything you cannot eat? (spicy, cilantro, a peanut allergy, ...)", "有什么不能吃的？（辣、香菜、花生过敏……）")},
		{Topic: string(constraint.BudgetMax), Text: lang.T("At most how many yuan a head?", "人均最多多少元？")},
		{Topic: string(constraint.WalkMax), Text: lang.T("How many minutes would you like to walk at most?", "最多想走几分钟？")},
	}
}

var shrugs = []string{"", "-", "no", "none", "nope", "nothing", "any", "anything", "skip", "无", "没", "没有", "随便", "都行", "都可以", "不限", "无所谓"}

// Answer adds the answer to a question, from [Questions] or from a result. If
// it is not a value of the topic, it is kept as words to be read.
func (r *Request) Answer(topic, answer string) error {
	answer = strings.Trim(answer, " \t.。!！")
	if slices.Contains(shrugs, strings.ToLower(answer)) {
		return nil
	}
	kind := constraint.Kind(topic)
	c, err := constraint.New(kind, answer)
	switch {
	case kind == constraint.Allergy:
		return r.allergies(answer)
	case kind == constraint.AvoidIngredient:
		r.avoid(answer)
	case err == nil && kind == constraint.BudgetMax:
		r.Must = append(r.Must, c)
	case err == nil:
		r.Wish = append(r.Wish, c)
	case strings.Trim(answer, "0123456789.-") == "":
		return fault.From(fault.Invalid, "invalid-answer", err)
	default:
		r.say(answer)
	}
	return nil
}

func (r *Request) say(words string) {
	r.Says, r.Read = strings.TrimSpace(r.Says+"\n"+words), nil
}

var separator = lazy.Regexp(`\s*(?:[,，、;；和]|\band\b)\s*`)

func items(answer string) []string {
	return slices.DeleteFunc(separator.Split(answer, -1), func(item string) bool { return item == "" })
}

func (r *Request) allergies(answer string) error {
	var all []constraint.Constraint
	for _, item := range items(answer) {
		c, err := constraint.New(constraint.Allergy, item)
		if err != nil {
			return fault.From(fault.Invalid, "invalid-answer", err)
		}
		all = append(all, c)
	}
	r.Must = append(r.Must, all...)
	return nil
}

// avoid takes bare names of foods as refusals, where a sentence would read them as wishes.
func (r *Request) avoid(answer string) {
	bare := true
	for _, item := range items(answer) {
		c, found := refusal(item)
		if bare = bare && found; found {
			r.Must = append(r.Must, c)
		}
	}
	// "Peanuts and eggs, I'm allergic" has to be read whole.
	switch read, _ := reading.Read(answer, reading.Context{}); {
	case bare:
	case read.Ask != "" || slices.ContainsFunc(read.Constraints, constraint.Constraint.IsMust):
		r.say(answer)
	case answer[0] < utf8.RuneSelf:
		r.say("I can't eat " + answer)
	default:
		r.say("不能吃" + answer)
	}
}

func refusal(item string) (constraint.Constraint, bool) {
	if slices.Contains([]string{"辣", "辣的", "辣椒", "spicy", "spice", "spicy food", "chili", "chilli"}, strings.ToLower(item)) {
		return constraint.Constraint{Kind: constraint.SpiceMax, Value: "0"}, true
	}
	for _, kind := range []constraint.Kind{constraint.AvoidIngredient, constraint.AvoidStyle, constraint.CuisineAvoid, constraint.Diet} {
		if t, found := kind.Term(item); found {
			return constraint.Constraint{Kind: kind, Value: t.ID}, true
		}
	}
	return constraint.Constraint{}, false
}
