package term_test

import (
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

func TestTableLinesUpInChinese(t *testing.T) {
	var out strings.Builder
	term.NewPrinter(&out, lang.ZH).Table("lr", [][]any{{lang.T("Item", "商品"), "¥"}, {"麦乐鸡5块", 14}, {"a\nb", 1000}})
	if want := "  商品          ¥\n  麦乐鸡5块    14\n  a\\nb       1000\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestCleanSpellsOutWhatWouldSteerATerminal(t *testing.T) {
	if got := term.Clean("鱼\x1b[2J\r\u009b\u202e"); got != `鱼\x1b[2J\r\u009b\u202e` {
		t.Errorf("got %q", got)
	}
}

func TestWrap(t *testing.T) {
	var out strings.Builder
	term.NewPrinter(&out, lang.EN).Wrap("- ", lang.Same(strings.Repeat("鱼", 45)+" --max-orders"))
	if want := "- " + strings.Repeat("鱼", 45) + "\n  --max-orders\n"; out.String() != want {
		t.Errorf("got\n%s", &out)
	}
}

func TestWrapKeepsACommandWhole(t *testing.T) {
	var out strings.Builder
	before := strings.Repeat("a", 80) + " see"
	term.NewPrinter(&out, lang.EN).Wrap("", lang.Same(before+` "fairtable places fetch" for more`))
	if want := before + "\n\"fairtable places fetch\" for more\n"; out.String() != want {
		t.Errorf("got\n%s", &out)
	}
}
