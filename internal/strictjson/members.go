package strictjson

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/fairtable/fairtable/lang"
)

// A Member is a field of an object whose names are known only at run time.
type Member struct {
	Name string
	Line int

	before cursor // its value
}

// Members returns the fields of a document that is an object, in order.
func Members(data []byte) (all []Member, err error) {
	r, err := newReader(data)
	if err != nil {
		return nil, err
	}
	if r.token() != json.Delim('{') {
		return nil, r.fail(lang.T("must be an object", "应为对象"))
	}
	line, counted := 1, 0
	err = r.members(func(name []byte) error {
		if len(all) == maxItems {
			r.leave()
			return r.fail(lang.T("has more than %d items", "超过 %d 项", maxItems))
		}
		line, counted = line+bytes.Count(r.data[counted:r.at], []byte("\n")), r.at
		all = append(all, Member{string(name), line, r.cursor})
		return r.decode(new(json.RawMessage))
	})
	return all, err
}

// Decode is the package's [Decode] for the member's value. Null leaves v as it is.
func (m Member) Decode(v any) error {
	_, err := m.reader().value(reflect.ValueOf(v).Elem())
	return err
}

// Fail returns an error that gives the member's line and name.
func (m Member) Fail(problem lang.Text) error { return m.reader().fail(problem) }

func (m Member) reader() *reader {
	return &reader{cursor: m.before, layouts: map[reflect.Type]*layout{}, path: []step{{name: []byte(m.Name)}}}
}
