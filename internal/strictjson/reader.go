package strictjson

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// maxItems bounds a list or a map, so that a small file cannot ask for much memory.
const maxItems = 100_000

// A reader walks a document whose syntax is already known to be right.
type reader struct {
	cursor
	open    bool
	layouts map[reflect.Type]*layout
	path    []step // to the value in hand; it is spelt out only for an error
}

// A step leads into a field, or else to an item of a list.
type step struct {
	name []byte
	item int // from 1
}

// value reads the next value into v, and reports whether it was other than null.
func (r *reader) value(v reflect.Value) (bool, error) {
	if r.atNull() {
		r.skip()
		return false, nil
	}
	for v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	var custom, isText bool
	if v.Addr().NumMethod() > 0 {
		_, custom = v.Addr().Interface().(json.Unmarshaler)
		_, isText = v.Addr().Interface().(encoding.TextUnmarshaler)
	}
	if custom || v.Kind() == reflect.Interface {
		if err := r.decode(v.Addr().Interface()); err != nil {
			return true, r.fail(lang.T("%.500s", "%.500s", lang.Of(err))) // it may quote the whole value
		}
		return true, nil
	}
	written := r.skip()
	switch first := written[0]; {
	case isText:
	case first == '"' && v.Kind() == reflect.String:
		v.SetString(string(unquote(written)))
		return true, nil
	case first == '{' && v.Kind() == reflect.Struct:
		return true, r.object(v)
	case first == '{' && v.Kind() == reflect.Map:
		return true, r.mapping(v)
	case first == '[' && v.Kind() == reflect.Slice:
		return true, r.list(v)
	}
	if err := setScalar(v, tokenOf(written)); err != nil {
		return true, r.fail(lang.Of(err))
	}
	return true, nil
}

// present reads a value that may not be null.
func (r *reader) present(v reflect.Value) error {
	given, err := r.value(v)
	if err == nil && !given {
		return r.fail(lang.T("must be %s, not null", "应为%s，不能是 null", kindName(v)))
	}
	return err
}

func (r *reader) list(v reflect.Value) error {
	v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	for i := 0; r.more(); i++ {
		if i == maxItems {
			return r.tooMany()
		}
		v.Grow(1)
		v.SetLen(i + 1)
		r.enter(step{item: i + 1})
		if err := r.present(v.Index(i)); err != nil {
			return err
		}
		r.leave()
	}
	r.skip()
	return nil
}

func (r *reader) mapping(v reflect.Value) error {
	v.Set(reflect.MakeMap(v.Type()))
	return r.members(func(name []byte) error {
		key, item := reflect.ValueOf(string(name)).Convert(v.Type().Key()), reflect.New(v.Type().Elem()).Elem()
		if v.MapIndex(key).IsValid() {
			return r.repeated()
		}
		if v.Len() == maxItems {
			r.leave()
			return r.tooMany()
		}
		err := r.present(item)
		v.SetMapIndex(key, item)
		return err
	})
}

func (r *reader) object(v reflect.Value) error {
	l := r.layoutOf(v.Type())
	names := l.names
	fields := make([]struct{ seen, given bool }, len(names))
	err := r.members(func(name []byte) (err error) {
		i := l.find(name)
		switch {
		case i < 0:
			return r.unknown(string(name), names)
		case fields[i].seen:
			return r.repeated()
		}
		fields[i].seen = true
		fields[i].given, err = r.value(v.FieldByIndex(l.indexes[i]))
		return err
	})
	if err != nil {
		return err
	}
	for i, required := range l.required {
		if required && !fields[i].given {
			r.enter(step{name: []byte(names[i])})
			return r.fail(lang.T("is missing", "缺少此字段"))
		}
	}
	return nil
}

// members calls read for each member of an object, to consume its value.
func (r *reader) members(read func(name []byte) error) error {
	for r.more() {
		name := unquote(r.skip())
		r.enter(step{name: name})
		if err := read(name); err != nil {
			return err
		}
		r.leave()
	}
	r.skip()
	return nil
}

func (r *reader) unknown(name string, known []string) error {
	if _, misspelt := spell.Slip(name, known); r.open && !misspelt {
		return r.decode(new(json.RawMessage))
	}
	return r.fail(lang.T("unknown field%s", "未知字段%s", spell.Hint(name, known)))
}

func (r *reader) repeated() error {
	return r.fail(lang.T("is given twice", "出现了两次"))
}

func (r *reader) tooMany() error {
	return r.fail(lang.T("has more than %d items", "超过 %d 项", maxItems))
}

func (r *reader) enter(s step) { r.path = append(r.path, s) }

func (r *reader) leave() { r.path = r.path[:len(r.path)-1] }

func (r *reader) fail(problem lang.Text) error {
	path := ""
	for _, s := range r.path {
		if s.item > 0 {
			path += "[" + strconv.Itoa(s.item-1) + "]"
		} else {
			path = child(path, string(s.name))
		}
	}
	line, _ := position(r.data, int64(r.at))
	if path == "" {
		return lang.Errorf("line %d: the document %s", "第 %d 行：整个文档%s", line, problem)
	}
	return lang.Errorf("line %d: %s: %s", "第 %d 行：%s：%s", line, path, problem)
}

func child(path, name string) string {
	if len(name) > 60 {
		name = fmt.Sprintf("%.60s", name)
	}
	if path == "" {
		return name
	}
	return path + "." + name
}

// A layout is the fields of a struct that JSON can set.
type layout struct {
	names    []string
	indexes  [][]int
	required []bool
}

// find returns the place of a field, or -1.
func (l *layout) find(name []byte) int {
	if i := slices.IndexFunc(l.names, func(known string) bool { return known == string(name) }); i >= 0 {
		return i
	}
	loose := strings.TrimSpace(string(name))
	return slices.IndexFunc(l.names, func(known string) bool { return strings.EqualFold(known, loose) })
}

func (r *reader) layoutOf(t reflect.Type) *layout {
	if l := r.layouts[t]; l != nil {
		return l
	}
	l := &layout{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.IsExported() && name != "" && name != "-" {
			l.names, l.indexes, l.required = append(l.names, name), append(l.indexes, field.Index), append(l.required, field.Tag.Get("required") == "true")
		}
	}
	r.layouts[t] = l
	return l
}

func setScalar(v reflect.Value, token json.Token) error {
	var found lang.Text
	text, isText := v.Addr().Interface().(encoding.TextUnmarshaler)
	switch token := token.(type) {
	case json.Delim:
		if found = lang.T("an object", "对象"); token == '[' {
			found = lang.T("a list", "列表")
		}
	case bool:
		if v.Kind() == reflect.Bool {
			v.SetBool(token)
			return nil
		}
	case string:
		if isText {
			return text.UnmarshalText([]byte(token))
		}
		found = lang.T("the text %.40q", "文本 %.40q", token)
	case json.Number:
		if !isText && setNumber(v, token) { // a weekday or a duration is a number only inside
			return nil
		}
	}
	if found == (lang.Text{}) {
		found = lang.Same(fmt.Sprintf("%.40s", fmt.Sprint(token)))
	}
	return lang.Errorf("must be %s, not %s", "应为%s，实际是 %s", kindName(v), found)
}

func setNumber(v reflect.Value, number json.Number) bool {
	text := number.String()
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && v.CanInt() && !v.OverflowInt(n) {
		v.SetInt(n)
		return true
	}
	f, err := number.Float64()
	if err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		text = strconv.FormatInt(int64(f), 10) // 25.0 and 2.5e1 are whole too
	}
	switch {
	case v.CanFloat():
		v.SetFloat(f)
	case v.CanInt():
		var n int64
		n, err = strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(n)
	case v.CanUint():
		var n uint64
		n, err = strconv.ParseUint(text, 10, v.Type().Bits())
		v.SetUint(n)
	default:
		return false
	}
	return err == nil
}

func kindName(v reflect.Value) lang.Text {
	_, isText := v.Addr().Interface().(encoding.TextUnmarshaler)
	switch {
	case isText, v.Kind() == reflect.String:
		return lang.T("text in quotes", "带引号的文本")
	case v.Type().Name() == "Fen":
		return lang.T("a whole number of fen (¥12.50 is 1250)", "以分为单位的整数（¥12.50 写作 1250）")
	case v.CanInt():
		return lang.T("a whole number", "整数")
	case v.CanUint():
		return lang.T("a whole number from 0", "非负整数")
	case v.CanFloat():
		return lang.T("a number", "数字")
	case v.Kind() == reflect.Bool:
		return lang.T("true or false", " true 或 false")
	case v.Kind() == reflect.Slice:
		return lang.T("a list", "列表")
	}
	return lang.T("an object", "对象")
}
