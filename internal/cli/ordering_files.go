package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/ordering/report"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
)

// resultFiles are where a result is to be stored, beside being printed.
type resultFiles struct {
	*app
	out, html string
}

func (a *app) fileFlags(cmd *cobra.Command) *resultFiles {
	f := &resultFiles{app: a}
	outputFlag(cmd.Flags(), &f.out, "out", a.tr("write the JSON to this `file` too", "同时把 JSON 写入这个`文件`"))
	outputFlag(cmd.Flags(), &f.html, "html", a.tr("write a self-contained report to this `file`", "把独立的 HTML 报告写入这个`文件`"))
	return f
}

// deliver prints a result and stores it. It tries every place, so that one bad
// path loses nothing else.
func (f *resultFiles) deliver(result any, page *report.Document, show func(*term.Printer)) error {
	var failures []error
	for _, file := range []struct {
		path   string
		render func() ([]byte, error)
	}{
		{f.out, func() ([]byte, error) { return strictjson.Encode(result) }},
		{f.html, func() ([]byte, error) { return page.HTML(f.lang) }},
	} {
		if file.path == "" {
			continue
		}
		data, err := file.render()
		if err = cmp.Or(err, spareInputs(file.path, f.inputs)); err == nil {
			err = textfile.Write(file.path, data)
		}
		failures = append(failures, err)
	}
	return cmp.Or(append(failures, f.answer(result, show))...)
}
