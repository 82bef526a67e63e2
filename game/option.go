package game

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// An Option is a setting of a match. It is one of Choices, if there are any;
// else a whole number from Min to Max, if Max is above Min; else free text, for
// Game.Check to judge.
type Option struct {
	Name    string    `json:"name"`
	About   lang.Text `json:"about"`
	Default string    `json:"default"`
	Choices []string  `json:"choices,omitempty"`
	Min     int       `json:"min,omitempty"`
	Max     int       `json:"max,omitempty"`
}

// Options are the values of a game's options, by name.
type Options map[string]string

// Int returns the value of a whole-number option.
func (o Options) Int(name string) int {
	n, _ := strconv.Atoi(o[name]) // Configure has checked it
	return n
}

// Configure checks a number of seats and the options given, in any case, and
// returns every option in its one canonical spelling.
func (g Game) Configure(seats int, given map[string]string) (Options, error) {
	if err := g.checkSeats(seats); err != nil {
		return nil, err
	}
	options := Options{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		option, err := g.option(name)
		if err != nil {
			return nil, err
		}
		if _, repeated := options[option.Name]; repeated {
			return nil, lang.Errorf("option %s is given twice", "选项 %s 重复了", option.Name)
		}
		if options[option.Name], err = option.read(given[name]); err != nil {
			return nil, lang.Errorf("option %s: %v", "选项 %s：%v", option.Name, err)
		}
	}
	for _, option := range g.Options {
		if _, set := options[option.Name]; !set {
			options[option.Name] = option.Default
		}
	}
	if g.Check != nil {
		if err := g.Check(seats, options); err != nil {
			return nil, err
		}
	}
	return options, nil
}

func (g Game) option(name string) (Option, error) {
	var names []string
	for _, option := range g.Options {
		if strings.EqualFold(option.Name, strings.TrimSpace(name)) {
			return option, nil
		}
		names = append(names, option.Name)
	}
	return Option{}, lang.Errorf("%s has no option %.40q%s", "%s 没有选项 %.40q%s", g.ID, name, spell.Hint(name, names))
}

func (o Option) read(value string) (string, error) {
	value = strings.TrimSpace(value)
	switch {
	case len(o.Choices) > 0:
		for _, choice := range o.Choices {
			if strings.EqualFold(choice, value) {
				return choice, nil
			}
		}
		return "", lang.Errorf("%.40q is not a choice%s", "没有 %.40q 这个取值%s", value, spell.Hint(value, o.Choices))
	case o.Max > o.Min:
		n, err := strconv.Atoi(value)
		if err != nil || n < o.Min || n > o.Max {
			return "", lang.Errorf("%.40q is not a whole number from %d to %d", "%.40q 不是 %d 到 %d 之间的整数", value, o.Min, o.Max)
		}
		return strconv.Itoa(n), nil
	}
	return value, nil
}
