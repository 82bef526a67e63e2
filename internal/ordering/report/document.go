// Package report writes ordering results for people. A report is built once,
// as a [Document], and shown in a terminal or as a page.
package report

import (
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Document is a report in both languages.
type Document struct {
	Title  lang.Text
	Badge  lang.Text // where the figures came from
	Blocks []Block

	menu *order.Menu
}

// A Block is one thing in a document.
type Block struct {
	Kind  Kind
	Text  lang.Text
	Items []lang.Text
	Align string  // of a table, as for [term.Printer.Table]
	Rows  [][]any // of a table; the first is its head
	Radar *Radar
}

// Kind says which of a block's fields are set, and how it looks.
type Kind string

const (
	heading   Kind = "heading"
	headline  Kind = "headline" // the answer, in a sentence
	paragraph Kind = "paragraph"
	bullets   Kind = "bullets"
	table     Kind = "table"
	command   Kind = "command" // to be copied, so never wrapped
	radar     Kind = "radar"   // on a page only
)

func (d *Document) add(kind Kind, text lang.Text) {
	d.Blocks = append(d.Blocks, Block{Kind: kind, Text: text})
}

// list adds items under a lead-in, if there are any.
func (d *Document) list(lead lang.Text, items []lang.Text) {
	if len(items) > 0 {
		d.Blocks = append(d.Blocks, Block{Kind: bullets, Text: lead, Items: items})
	}
}

func (d *Document) table(align string, rows [][]any) {
	d.Blocks = append(d.Blocks, Block{Kind: table, Align: align, Rows: rows})
}

// Print shows the document in a terminal.
func (d *Document) Print(p *term.Printer) {
	p.Linef("%s  [%s]", "%s  [%s]", d.Title, d.Badge)
	previous := paragraph
	for _, b := range d.Blocks {
		if b.Kind == radar {
			continue
		}
		if b.Kind != heading && previous != heading && (b.Kind == headline || b.Kind == table || previous == table) {
			p.Blank()
		}
		switch previous = b.Kind; b.Kind {
		case heading:
			p.Heading(b.Text)
		case bullets:
			if b.Text.EN != "" {
				p.Line(b.Text)
			}
			for _, item := range b.Items {
				p.Wrap("  - ", item)
			}
		case table:
			p.Table(b.Align, b.Rows)
		case command:
			p.Line(b.Text)
		default:
			p.Wrap("", b.Text)
		}
	}
}
