package report

import (
	"bytes"
	_ "embed"
	"html/template"

	"github.com/fairtable/fairtable/lang"
)

//go:embed page.html
var page string

// HTML returns the document as one page that loads nothing and runs no script.
func (d *Document) HTML(l lang.Lang) ([]byte, error) {
	t, err := template.New("page").Funcs(template.FuncMap{
		"say":   func(v any) string { return lang.T("%v", "%v", v).In(l) },
		"lang":  func() lang.Lang { return l },
		"right": func(align string, column int) bool { return align[column] == 'r' },
	}).Parse(page)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, d)
	return out.Bytes(), err
}
