package sheet_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/fairtable/fairtable/internal/sheet"
)

var columns = []sheet.Column{
	{Name: "name", Headers: []string{"名称"}},
	{Name: "opening_hours", Headers: []string{"营业时间"}},
	{Name: "price", Optional: true},
}

const plain = "name,opening_hours\n面馆,9-17\n\"A, B\",24/7\n"

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	out, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestEverySavedFormReadsAlike(t *testing.T) {
	want := []map[string]string{{"name": "面馆", "opening_hours": "9-17"}, {"name": "A, B", "opening_hours": "24/7"}}
	for name, text := range map[string]string{
		"plain":            plain,
		"BOM and CRLF":     "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"fenced":           "```csv\n" + plain + "```\n",
		"CR":               strings.ReplaceAll(plain, "\n", "\r"),
		"GBK":              encode(t, simplifiedchinese.GBK, plain),
		"UTF-16":           encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), plain),
		"semicolons":       "sep=;\nname;opening_hours\n面馆;9-17\nA, B;24/7",
		"tabs":             "name\tnote\topening_hours\n面馆\t\t9-17\nA, B\tx\t24/7\n",
		"full-width comma": "名称，营业时间\n面馆，9-17\nA, B，24/7\n",
		"title and blanks": "Our places, 2026,,\n,,\n\n Opening Hours ,NAME*,\n9-17,\u200b面馆\u3000,\n,,\n# a remark\n24/7, \"A, B\",\n",
		"typed quotes":     "name,opening_hours\n面馆,9-17\n“A, B”,24/7\n",
		"single quotes":    "name,opening_hours\n面馆,9-17\n'A, B',24/7\n",
		"Markdown":         "| name | opening_hours |\n|:--|---:|\n| 面馆 | 9-17 |\n| A, B | 24/7 |\n",
		"footnotes":        plain + "# checked, mostly\n制表：小王，周五,\nSource: a walk\n共 2 家\n",
		"final commas":     "name,opening_hours\n面馆\x00,9-17,\n\"A, B\",24/7,\n",
		"a second list":    "name,opening_hours\n面馆,9-17\n\n营业时间,名称\n24/7,\"A, B\"\n",
		"header again":     "name,opening_hours\n=\"面馆\",9-17\nname,opening_hours\n\"A, B\",24/7\n",
	} {
		rows, err := sheet.Read([]byte(text), columns)
		var got []map[string]string
		for _, row := range rows {
			got = append(got, row.Cells)
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v\n%s", name, err, diff)
		}
	}
}

func TestRowsKnowTheirLine(t *testing.T) {
	rows, err := sheet.Read([]byte("title\n\nname,opening_hours,price\n\"two\nlines\",a\n\nthe \"best\",b,3\n"), columns)
	want := []sheet.Row{
		{Line: 4, Cells: map[string]string{"name": "two\nlines", "opening_hours": "a"}},
		{Line: 7, Cells: map[string]string{"name": `the "best"`, "opening_hours": "b", "price": "3"}},
	}
	if diff := cmp.Diff(want, rows); err != nil || diff != "" {
		t.Errorf("error %v\n%s", err, diff)
	}
}

func TestAnUnusualUnitReachesItsCells(t *testing.T) {
	for header, want := range map[string]string{
		"price (元)": "12", "Price ($)": "12$", "price（单位：分）": "12分", "price (HK$ per head)": "12HK$", "price/日元": "12日元", "Price in GBP": "12GBP", "price (1-100)": "12",
		"price/元": "12", "price/min": "12", "Price (for two)": "12for two",
	} {
		rows, err := sheet.Read([]byte("name,opening_hours,"+header+"\n#1,,12\n#2\n"), columns)
		if err != nil || len(rows) != 2 || rows[0].Cells["price"] != want {
			t.Errorf("%s: %v, %v", header, rows, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                             `should be "name,opening_hours" or "名称,营业时间"`,
		"name opening_hours\nA 9-17\n":                 "line 1: the whole header is in one cell",
		"\"名称,营业时间\"\n\"A,9-17\"\n":                    "line 1: the whole header is in one cell",
		"<html><table><tr><td>name":                    "a web page",
		"name,price\na,1\n":                            "no header row",
		"name,名称,opening_hours\n":                      `line 1: the columns "name" and "名称"`,
		"name,opening_hours\nA, B,24/7\n":              "line 2: has 3 cells",
		"name,opening_hours\n\"a,1\nb,2\n":             "line 2: a quotation mark is not closed",
		"name,opening_hours\n5\" sub,1\n\"a,1\nb,2\n":  "line 3: a quotation mark is not closed",
		"name,opening_hours\n5\" sub,\"1\nb,2\n":       "line 2: a quotation mark is not closed",
		"name,opening_hours\n面馆，9-17\n":                `line 2: has '，' where the header has ','`,
		"name,price,opening_hours\na,30,5,\nb,20,\n":   "line 2: has 4 cells, but the header has 3",
		plain + strings.Repeat("a,b\n", sheet.MaxRows): "more than the limit",
	} {
		if _, err := sheet.Read([]byte(text), columns); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(plain))
	f.Add([]byte("t\n名称;营业时间\n\"a\"\"b\";=\"1\"\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, _ := sheet.Read(data, columns)
		last := 1
		for _, row := range rows {
			if row.Line <= last {
				t.Fatalf("line %d after line %d", row.Line, last)
			}
			last = row.Line
		}
	})
}
