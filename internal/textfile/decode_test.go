package textfile_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/fairtable/fairtable/internal/textfile"
)

func TestDecode(t *testing.T) {
	for _, saved := range []string{"a鱼", "\uFEFFa鱼", "a\xd3\xe3", "\xff\xfea\x00\x7c\x9c", "a\x00\x7c\x9c", "\xfe\xff\x00a\x9c\x7c"} {
		if got, err := textfile.Decode([]byte(saved)); string(got) != "a鱼" || err != nil {
			t.Errorf("Decode(%q) = %q, %v", saved, got, err)
		}
	}
}

// table is a file whose only text beyond ASCII is in its one name.
func table(t *testing.T, e encoding.Encoding, name string) (text string, saved []byte) {
	t.Helper()
	text = "name,budget\n" + name + ",30\n"
	saved, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return text, saved
}

func TestThePlausibleReadingIsTaken(t *testing.T) {
	for e, names := range map[encoding.Encoding]string{
		simplifiedchinese.GBK: "小强|小谢|小毛|郑伟|魏伟|叶平|钱|石英|牛牛|毛毛|小陆|A小|小王|李|王珺|黃志明|Tom李|A组|KFC店|陳大文|Amy张Lee",
		charmap.Windows1252:   "José|Müller|café|Émile|Zoë|Conceição|Größe|Muñoz|Søren|ÅSA|McDonald’s|“Bob”|£30|30 €|1\u00a0200|à la carte|Chloé – Anaïs",
		encoding.Nop:          "OʼBrien|Kaʻiulani|ʻIolani|M\u0430x|José|Müller|Zoë|Dvořák|Nguyễn|Яна|Ян|Иван|Νίκος|α|β|Δt|İ|é|ééé|¥30|25°C|1½|a ÷ b|©|·|小强|שרה|علي",
	} {
		for name := range strings.SplitSeq(names, "|") {
			want, saved := table(t, e, name)
			if got, err := textfile.DecodeFile(saved); string(got) != want || err != nil {
				t.Errorf("%s in %v: got %q, %v", name, e, got, err)
			}
		}
	}
}

func TestOnlyAFileWithNoMarkIsDoubted(t *testing.T) {
	const odd = "Сǿ" // the bytes of 小强 in GBK
	marked, _ := textfile.DecodeFile(textfile.Marked(odd))
	if again, _ := textfile.Decode(marked); string(again) != odd {
		t.Errorf("got %q", again)
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	_, lone := table(t, simplifiedchinese.GBK, "毛")
	_, rare := table(t, simplifiedchinese.GBK, "玥")
	_, mac := table(t, charmap.Macintosh, "Müller")
	for saved, want := range map[string]string{
		string(lone):                    `line 2: cannot tell whether this is "毛" in GBK or "ë" in UTF-8`,
		string(rare):                    `line 2: cannot tell whether this is "玥" in GBK or "«h" in Windows-1252`,
		string(mac):                     "save it as UTF-8",
		"name\n小王\n\xd0\xa1\xc0\xee\n":  "line 3: not UTF-8, though the file begins as that",
		"\uFEFFname\nM\xfcller\n":       "line 2: not UTF-8",
		"\x89PNG\r\n\x1a\n\x00\xff\xff": "not text",
		"\xff\xfe\x00\x00a\x00\x00\x00": "not text",
		`{\rtf1\ansi {"people": 2}}`:    "rich text",
		"\xD0\xCF\x11\xE0\xA1\xB1":      "Word document",
	} {
		if got, err := textfile.DecodeFile([]byte(saved)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %q, %v, want %q", saved, got, err, want)
		}
	}
}

func TestAFenceComesOffAndLinesKeepTheirNumbers(t *testing.T) {
	for saved, want := range map[string]string{
		"```toml\na = 1\n```\n":          "\na = 1\n",
		"\uFEFF\r\n````\r\n{}\r\n````  ": "\r\n\r\n{}\r\n",
		"```json\n{}":                    "\n{}",
		"a = '''\n```\n'''\n":            "a = '''\n```\n'''\n",
	} {
		if got, err := textfile.ReadAll(strings.NewReader(saved)); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"\xff\xfea\x00", "M\xfcller", "\xd0\xa1\xc7\xbf", "a,\xc3\xab", "\x80 \xabh", "```\na\n```"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := textfile.DecodeFile(data); err == nil && !utf8.Valid(text) {
			t.Errorf("%q", text)
		}
	})
}
