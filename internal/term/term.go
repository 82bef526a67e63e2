// Package term lays out reports for a terminal: one language, columns that
// line up in Chinese too, and no control character from anybody's text.
package term

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/fairtable/fairtable/lang"
)

// Width is the number of cells that s takes in a terminal.
func Width(s string) int { return uniseg.StringWidth(s) }

// Pad fills s out to a number of cells.
func Pad(s string, cells int) string { return s + strings.Repeat(" ", max(cells-Width(s), 0)) }

// Clean makes s safe to print as part of one line. Characters that would move
// the cursor, start an escape sequence or reorder text are spelt out.
func Clean(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// A Printer writes cleaned lines in one language. It keeps the first write
// error for [Printer.Err].
type Printer struct {
	Lang lang.Lang
	w    io.Writer
	err  error
}

// NewPrinter returns a Printer on w.
func NewPrinter(w io.Writer, l lang.Lang) *Printer { return &Printer{Lang: l, w: w} }

// Err returns the first error from writing.
func (p *Printer) Err() error { return p.err }

// Line prints one line.
func (p *Printer) Line(t lang.Text) { p.write(Clean(t.In(p.Lang))) }

// Linef prints one line, formatted as by [lang.T].
func (p *Printer) Linef(en, zh string, args ...any) { p.Line(lang.T(en, zh, args...)) }

// Blank prints an empty line.
func (p *Printer) Blank() { p.write("") }

// Heading starts a section.
func (p *Printer) Heading(t lang.Text) {
	p.Blank()
	p.Line(lang.T("== %s ==", "== %s ==", t))
}

// lineWidth is where long text wraps.
const lineWidth = 100

// Wrap prints t after a lead such as "  - ", with further lines indented to match.
func (p *Printer) Wrap(lead string, t lang.Text) {
	indent := strings.Repeat(" ", Width(lead))
	line, state := lead, -1
	for rest := Clean(t.In(p.Lang)); rest != ""; {
		var word string
		// A hyphen is no place to break: it is usually inside a code or a flag. Nor is a command to copy.
		for more := true; more; more = rest != "" && (strings.HasSuffix(word, "-") || endsInCommand(word)) {
			var segment string
			segment, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			word += segment
		}
		if Width(line) > len(indent) && Width(line+strings.TrimRight(word, " ")) > lineWidth {
			p.write(line)
			line = indent
		}
		line += word
	}
	p.write(line)
}

// maxCommand bounds what is kept on one line, should a quote never close.
const maxCommand = 60

func endsInCommand(word string) bool {
	_, command, quoted := strings.Cut(word, `"fairtable `)
	return quoted && !strings.Contains(command, `"`) && len(command) < maxCommand
}

func (p *Printer) write(line string) {
	if p.err == nil {
		_, p.err = fmt.Fprintln(p.w, strings.TrimRight(line, " "))
	}
}
