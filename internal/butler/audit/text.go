package audit

import (
	"strings"
	"time"
	"unicode"

	"github.com/fairtable/fairtable/lang"
)

// The wording that every report and invitation shares.

// Clock is such as "18:30".
func Clock(t time.Time) string { return t.Format("15:04") }

// DateTime is such as "Sat 17 Oct 18:30".
func DateTime(t time.Time) lang.Text {
	return lang.Text{EN: t.Format("Mon 2 Jan 15:04"), ZH: t.Format("1月2日周") + string([]rune("日一二三四五六")[t.Weekday()]) + " " + Clock(t)}
}

// Of puts a name before a text, if there is a name.
func Of(who string, text lang.Text) lang.Text {
	if who == "" {
		return text
	}
	return lang.T("%s: %s", "%s：%s", who, text)
}

// Clauses joins texts with semicolons.
func Clauses(texts []lang.Text) lang.Text { return lang.Join(texts, lang.Text{EN: "; ", ZH: "；"}) }

// Lines joins the texts that are not empty, each on one line.
func Lines(lines []lang.Text) lang.Text {
	var kept []lang.Text
	for _, line := range lines {
		if line != (lang.Text{}) {
			kept = append(kept, lang.Text{EN: OneLine(line.EN), ZH: OneLine(line.ZH)})
		}
	}
	return lang.Join(kept, lang.Same("\n"))
}

// OneLine puts a space for each character that would break a line or reorder it,
// so that a place's name cannot pass for a line of ours.
func OneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, s)
}

// Unproven is the note for a place where the data left some musts unsettled. It
// does not say which, since an invitation is passed on.
func Unproven(musts int) []lang.Text {
	if musts == 0 {
		return nil
	}
	return []lang.Text{lang.T("Some musts could not be checked from the data; ask the place before going.", "有些底线无法凭现有资料核实，出发前请向店家确认。")}
}
