package document

import (
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// Markdown returns the document as GitHub reads it.
func (d *Document) Markdown(l lang.Lang) string {
	parts := []string{"# " + escape(d.Title.In(l))}
	if d.Badge.EN != "" {
		parts = append(parts, "> "+escape(d.Badge.In(l)))
	}
	for _, b := range d.blocks {
		if text := b.markdown(l); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func (b block) markdown(l lang.Lang) string {
	text := escape(b.Text.In(l))
	switch b.Kind {
	case heading:
		return "## " + text
	case headline:
		return "**" + text + "**"
	case bullets, steps:
		text += "\n"
		for i, item := range b.Items {
			text += "\n" + b.marker(i) + escape(item.In(l))
		}
		return strings.TrimLeft(text, "\n")
	case table:
		return b.markdownTable(l)
	case verbatim, figure:
		return fenced(b.Items, l)
	}
	return text
}

func (b block) markdownTable(l lang.Lang) string {
	var lines []string
	for i, row := range b.Rows {
		line := []string{"|"}
		for _, cell := range row {
			line = append(line, escape(cell.text.In(l)), "|")
		}
		lines = append(lines, strings.Join(line, " "))
		if i == 0 {
			lines = append(lines, "|"+strings.NewReplacer("l", " --- |", "r", " ---: |").Replace(b.Align))
		}
	}
	return strings.Join(lines, "\n")
}

// fenced puts lines in a fence longer than any that they hold.
func fenced(lines []lang.Text, l lang.Lang) string {
	if len(lines) == 0 {
		return ""
	}
	body, fence := "\n", "```"
	for _, line := range lines {
		body += term.Clean(line.In(l)) + "\n"
	}
	for strings.Contains(body, fence) {
		fence += "`"
	}
	return fence + body + fence
}

var (
	inlineMarkup = lazy.Regexp("[\\\\`*_\\[\\]<>|&~$#@]")
	blockMarkup  = lazy.Regexp(`^(\d*)([-+=]|[.)](?: |$))`)
)

func escape(s string) string {
	s = inlineMarkup.ReplaceAllString(term.Clean(strings.TrimSpace(s)), `\$0`)
	return blockMarkup.ReplaceAllString(s, `$1\$2`)
}
