package sheet_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/sheet"
)

func TestWrittenCellsCannotBecomeFormulas(t *testing.T) {
	for cell, want := range map[string]string{
		"小王":        "小王",
		"-12.50":    "-12.50",
		"-1e-05":    "-1e-05",
		"\t":        "'\t",
		"\tx":       "'\tx",
		"\r=1":      "\"'\r'=1\"",
		"'=1":       "''=1",
		"O'Neil":    "O'Neil",
		"－１＋１":      "'－１＋１",
		"+3":        "+3",
		"a-b=c":     "a-b=c",
		"a,b":       `"a,b"`,
		"=1+1":      "'=1+1",
		"-1+1":      "'-1+1",
		"+A1":       "'+A1",
		"@SUM(A1)":  "'@SUM(A1)",
		"＝1":        "'＝1",
		" =1":       `" '=1"`, //nolint:gocritic // the space is the case
		"\u200b=1":  "\u200b'=1",
		"x;=1":      "x;'=1",
		"x\t\"=1\"": "\"x\t\"\"'=1\"\"\"",
		"x\n=1":     "\"x\n'=1\"",
	} {
		var out strings.Builder
		if err := sheet.Write(&out, [][]string{{cell, "z"}}); err != nil || out.String() != "\uFEFF"+want+",z\n" {
			t.Errorf("%q was written as %q, %v", cell, out.String(), err)
		}
		readsBack(t, cell)
	}
}

// readsBack allows only for the blanks around a cell, and the kind of line break.
func readsBack(t *testing.T, cell string) {
	t.Helper()
	var out bytes.Buffer
	if err := sheet.Write(&out, [][]string{{"opening_hours", "name"}, {"24/7", cell}}); err != nil {
		t.Fatal(err)
	}
	want := strings.Trim(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(cell), " \t\n\u200b")
	if rows, err := sheet.Read(out.Bytes(), columns); err != nil || len(rows) != 1 || rows[0].Cells["name"] != want {
		t.Errorf("%q was read back as %v, %v", cell, rows, err)
	}
}

func FuzzWrittenCellsReadBack(f *testing.F) {
	f.Add([]byte{0, 1, 5, 6})
	f.Fuzz(func(t *testing.T, picks []byte) {
		signs := []rune("='+-@\t\n;,\" 1a＝鱼#")
		var cell strings.Builder
		for _, pick := range picks {
			cell.WriteRune(signs[int(pick)%len(signs)])
		}
		readsBack(t, cell.String())
	})
}
