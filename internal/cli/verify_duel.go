package cli

import (
	"context"

	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
)

func (a *app) verifyDuel(ctx context.Context, path string, text []byte) error {
	difference, err := a.rerunDuel(ctx, text)
	if err != nil {
		return textfile.In(path, err)
	}
	verdict := struct {
		Valid   bool   `json:"valid"`
		Differs string `json:"differs_at,omitempty"`
	}{difference == "", difference}
	err = a.answer(verdict, func(p *term.Printer) {
		if verdict.Valid {
			p.Linef("%s is valid: the duel gives the same record when it is run again.", "%s 有效：重新对决得到的记录与之相同。", path)
		} else {
			p.Linef("%s is not valid: the duel, run again, differs at %s", "%s 无效：重新对决的结果在 %s 处不同", path, difference)
		}
	})
	if err != nil || verdict.Valid {
		return err
	}
	return errNo
}

func (a *app) rerunDuel(ctx context.Context, record []byte) (difference string, err error) {
	config, err := duel.ParseConfig(record)
	if err != nil {
		return "", err
	}
	menu, err := a.loadMenu(config.Menu)
	if err != nil {
		return "", err
	}
	d, err := config.Duel(menu)
	if err != nil {
		return "", err
	}
	return d.Verify(ctx, record)
}
