package constraint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/numeral"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// MaxName is the most characters in a person's name or a value.
const MaxName = 40

func (k Kind) parse(written string) (Value, error) {
	f, s := k.Field(), strings.TrimSpace(width.Fold.String(written))
	for _, name := range []string{s, strings.TrimSuffix(s, "s"), strings.TrimSuffix(strings.ToLower(s), " food")} {
		if t, ok := k.Term(name); ok {
			return t.ID, nil
		}
	}
	var want lang.Text
	switch f.Form {
	case Money:
		if yuan, ok := parseYuan(s); ok && yuan >= float64(f.Min) && yuan <= float64(f.Max) {
			return Value(strconv.FormatFloat(math.Round(yuan*100)/100, 'f', -1, 64)), nil
		}
		want = lang.T("yuan a head, from %d to %d", " %d 到 %d 之间的人均金额（元）", f.Min, f.Max)
	case Number:
		value, size := numeral.Scan(s)
		if n, whole := numeral.Whole(value); whole && size > 0 && k.unit(s[size:]) && n >= f.Min && n <= f.Max {
			return Value(strconv.Itoa(n)), nil
		}
		want = lang.T("a whole number from %d to %d", " %d 到 %d 之间的整数", f.Min, f.Max)
	case Time:
		if v, ok := parseClock(s); ok {
			return v, nil
		}
		want = lang.T("a 24-hour time such as 18:30", " 18:30 这样的 24 小时制时间")
	case Reference:
		if kind, value, found := strings.Cut(s, ":"); found && !strings.Contains(fold(kind), string(Retract)) && fold(kind) != f.Label.ZH {
			c, err := New(Kind(kind), value)
			return Value(c.Key()), err
		}
		want = lang.T("kind:value, such as diet:vegan", " diet:vegan 这样的“种类:值”")
	default:
		return f.other(s)
	}
	return "", lang.Errorf("%s: %.40q is not %s", "%s：%.40q 不是%s", k, written, want)
}

// other takes a name that is no term's, unless it looks like a slip for one.
func (f Field) other(s string) (Value, error) {
	var ids []string
	for _, t := range f.Terms {
		ids = append(ids, string(t.ID))
	}
	name := fold(s)
	_, slip := spell.Slip(name, ids)
	switch {
	case f.Form != OpenChoice, slip && len(name) > 4:
		return "", lang.Errorf("%s: %.40q is unknown%s", "%s：不认识 %.40q%s", f.Kind, s, spell.Hint(s, ids))
	case name == "", utf8.RuneCountInString(name) > MaxName, strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' }),
		strings.Contains(name, " and "), strings.Contains(name, "和"), slices.Contains([]string{"true", "false", "yes", "no", "none", "有", "无", "没有"}, name):
		return "", lang.Errorf("%s: %.40q is not the name of one food; give each its own entry", "%s：%.40q 不是一种食物的名字；每种食物请单独写一条", f.Kind, s)
	}
	// "花生过敏" as a name of its own would be checked against nothing.
	for _, wrapper := range []string{"过敏", "不吃", "allergic to ", " allergy", "no "} {
		if bare := strings.TrimSuffix(strings.TrimPrefix(name, wrapper), wrapper); bare != name {
			return f.Kind.parse(bare)
		}
	}
	return Value(name), nil
}

func (k Kind) unit(s string) bool {
	units := []string{""}
	switch k {
	case PartySize:
		units = append(units, "人", "个人", "位", "people")
	case WalkMax, QueueMax:
		units = append(units, "分钟", "分", "min", "mins", "minute", "minutes")
	}
	return slices.Contains(units, fold(s))
}

func parseYuan(s string) (float64, bool) {
	if fen, size := numeral.Yuan(s); size > 0 && size == len(s) {
		return float64(fen) / 100, true
	}
	yuan, size := numeral.Scan(s)
	return yuan, size > 0 && size == len(s)
}

var clockForm = lazy.Regexp(`^(上午|早上|下午|晚上)?(\d{1,2})(?::(\d\d)(?::00)?|(点)(?:(半)|(\d\d)分?)?)? ?(am|pm)?$`)

func parseClock(s string) (Value, bool) {
	m := clockForm.FindStringSubmatch(strings.ToLower(s))
	if m == nil || m[3]+m[4]+m[7] == "" {
		return "", false
	}
	hour, minute := Value(m[2]).Int(), Value(m[3]+m[6]).Int()
	if m[5] != "" {
		minute = 30
	}
	switch {
	case hour == 12 && (m[7] == "am" || m[1] == "晚上"):
		hour = 0
	case hour < 12 && (m[7] == "pm" || m[1] == "下午" || m[1] == "晚上"):
		hour += 12
	}
	return ClockValue(hour*60 + minute), minute < 60 && hour*60+minute <= 24*60
}

// ClockValue is the value of a time, given in minutes after midnight.
func ClockValue(minutes int) Value {
	return Value(fmt.Sprintf("%02d:%02d", minutes/60%24, minutes%60))
}

var jsonFields = []string{"kind", "value", "who", "strength", "strength_stated", "scope", "when", "by_model"}

// UnmarshalJSON refuses an unknown or repeated field, kind or value.
func (c *Constraint) UnmarshalJSON(data []byte) error {
	given, err := scalars(data)
	if err != nil {
		return err
	}
	for _, name := range jsonFields[:2] {
		if given[name] == "" {
			return lang.Errorf("%s: is missing", "%s：缺少此字段", name)
		}
	}
	read, err := New(Kind(given["kind"]), given["value"])
	if err != nil {
		return err
	}
	if read.Who = given["who"]; utf8.RuneCountInString(read.Who) > MaxName || strings.ContainsFunc(read.Who, unicode.IsControl) {
		return lang.Errorf("who: a name is one line of up to %d characters", "who：名字应为一行，最多 %d 个字符", MaxName)
	}
	choose := func(name string, allowed ...string) string {
		word := strings.ReplaceAll(fold(given[name]), " ", "_")
		if word = cmp.Or(map[string]string{"必须": "must", "希望": "wish"}[word], word); word != "" && !slices.Contains(allowed, word) {
			err = lang.Errorf("%s: %.40q is unknown%s", "%s：不认识 %.40q%s", name, given[name], spell.Hint(word, allowed))
		}
		return word
	}
	read.Strength = Strength(choose("strength", string(Must), string(Wish)))
	read.Scope, read.When = choose("scope", ThisTime), choose("when", Rain, Heat, Cold, Fine)
	read.Stated, read.ByModel = choose("strength_stated", "true", "false") == "true", choose("by_model", "true", "false") == "true"
	if err == nil {
		*c = read
	}
	return err
}

// scalars reads an object whose values are all text, numbers, booleans or null.
func scalars(data []byte) (map[string]string, error) {
	tokens, given := json.NewDecoder(bytes.NewReader(data)), map[string]string{}
	tokens.UseNumber()
	if open, _ := tokens.Token(); open != json.Delim('{') {
		return nil, lang.Errorf(`must be an object such as {"kind": "budget_max", "value": 80}`, `应为 {"kind": "budget_max", "value": 80} 这样的对象`)
	}
	for tokens.More() {
		key, _ := tokens.Token()
		value, err := tokens.Token()
		if err != nil {
			return nil, err
		}
		name := strings.ToLower(strings.TrimSpace(fmt.Sprint(key)))
		_, repeated := given[name]
		_, nested := value.(json.Delim)
		switch {
		case !slices.Contains(jsonFields, name):
			return nil, lang.Errorf("%.40q: unknown field%s", "%.40q：未知字段%s", name, spell.Hint(name, jsonFields))
		case repeated:
			return nil, lang.Errorf("%s: is given twice", "%s：出现了两次", name)
		case nested:
			return nil, lang.Errorf("%s: must be one value; give each its own entry", "%s：只能是一个值；多个值请分别写成一条", name)
		case value == nil:
			value = ""
		}
		given[name] = strings.TrimSpace(fmt.Sprint(value))
	}
	return given, nil
}
