package cli

import (
	"os"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/request"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// sentence takes a request in plain words, before [problem.load].
func (p *problem) sentence(args []string) (err error) {
	p.words, err = p.said(args)
	return err
}

// wishedTask makes a task of the flags, the sentence and the team's file.
func (p *problem) wishedTask(menu *order.Menu, mayDraw bool) (task *order.Task, err error) {
	if err := p.placeKcal(); err != nil {
		return nil, err
	}
	q := request.Request{Given: p.wishes, Sentence: p.words, TeamName: p.teamPath}
	if !p.plateFlags.Changed("people") {
		q.Given.People = 0
	} else if q.Given.People == 0 {
		return p.wishes.Task(menu) // which refuses it
	}
	if p.teamPath != "" {
		if q.Team, err = p.readBytes(p.teamPath); err != nil {
			return nil, textfile.In(p.teamPath, err)
		}
	}
	reading, err := p.readWords(menu, q)
	if err != nil {
		return nil, err
	}
	if (reading.OnlySeed() || mayDraw && reading.Idle()) && firstChanged(p.plateFlags) == "" && firstChanged(p.orderFlags) == "" {
		return generate.Draw(menu, p.seed), nil
	}
	if p.orderFlags.Changed("coupons") {
		reading.NoCoupons = p.wishes.NoCoupons
	}
	return reading.Task(menu)
}

func (p *problem) readWords(menu *order.Menu, q request.Request) (*request.Reading, error) {
	// A file's name is more often a forgotten flag than a wish.
	if info, err := os.Stat(q.Sentence); err == nil && info.Mode().IsRegular() && strings.Contains(q.Sentence, ".") {
		return nil, lang.Errorf("%.80q is a file; give it with --team or --task", "%.80q 是一个文件，请用 --team 或 --task 指定", q.Sentence)
	}
	reading, err := request.Read(menu, q)
	if err != nil {
		return nil, err
	}
	if reading.Seed != nil && !p.flags.Changed("seed") {
		p.seed = *reading.Seed
	}
	p.warnings = reading.Warnings()
	p.echo(reading.Echo)
	return reading, nil
}

// echo goes before the report, or to standard error where the output is for a program.
// What was understood of a team's file is left to the report, which lists every diner.
func (p *problem) echo(e request.Echo) {
	to := p.Stdout
	if quiet, _ := p.flags.GetBool("quiet"); p.json || quiet {
		to = p.Stderr
	}
	out, lines := term.NewPrinter(to, p.lang), 0
	for _, phrase := range e.Understood {
		if phrase.Line > 0 {
			continue
		} else if lines++; lines == 1 {
			out.Linef("Understood:", "已理解：")
		}
		out.Wrap("  - ", phrase.Describe())
	}
	for _, warning := range p.warnings {
		out.Wrap("! ", warning)
	}
	if lines+len(p.warnings) > 0 && to == p.Stdout {
		out.Blank()
	}
}
