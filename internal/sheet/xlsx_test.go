package sheet_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/sheet"
)

// book makes a workbook whose first sheet is hidden and whose second is a cover.
func book(t testing.TB, shared, table string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet state="hidden" r:id="a"/><sheet r:id="b"/><sheet r:id="c"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="old.xml"/><Relationship Id="b" Type="x/worksheet" Target="cover.xml"/>
			<Relationship Id="c" Type="x/worksheet" Target="/xl/Table.xml"/><Relationship Id="d" Type="x/sharedStrings" Target="strings.xml"/>
			<Relationship Id="e" Type="x/styles" Target="styles.xml"/></Relationships>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="m&quot;月&quot;d&quot;日&quot;"/><numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;"/>
			<numFmt numFmtId="166" formatCode="&quot;$&quot;#,##0.00"/><numFmt numFmtId="167" formatCode="[$¥-804]0.00"/><numFmt numFmtId="168" formatCode="0.00\ [$€-407]"/></numFmts>
			<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="20"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="22"/>
			<xf numFmtId="166"/><xf numFmtId="167"/><xf numFmtId="168"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
		"xl/strings.xml": "<sst><si><t>名称</t></si><si><t>营业时间</t></si>" + shared + "</sst>",
		"xl/old.xml":     "<worksheet>" + head + "<row><c><v>1</v></c></row></worksheet>",
		"xl/cover.xml":   `<worksheet><row><c t="str"><v>Our places</v></c></row></worksheet>`,
		"xl/table.xml":   "<worksheet>" + table + "</worksheet>",
	} {
		w, _ := archive.Create(name)
		if _, err := w.Write([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

const head = `<row r="3"><c r="B3" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is><t>Price (yuan)</t></is></c><c t="str"><v>open</v></c></row>`

func TestAWorkbookReadsAsItIsShown(t *testing.T) {
	rows, err := sheet.Read(book(t, `<si><r><t>面</t></r><r><t>馆_x000D_</t></r><rPh><t>mian</t></rPh></si>`, head+`
		<row r="5"><c r="B5" t="s"><v>2</v></c><c t="str"><f>A1&amp;"x"</f><v>9-17</v></c><c><v>34.299999999999997</v></c><c t="b"><v>1</v></c><c r="H5"><v>7</v></c></row>
		<row><c r="B6"><v>1.5E+2</v></c><c s="1"/></row><row r="7"><c r="B7" s="1"/></row><mergeCells><mergeCell ref="C5:C7"/></mergeCells>`), columns)
	want := []sheet.Row{
		{Line: 5, Cells: map[string]string{"name": "面馆", "opening_hours": "9-17", "price": "34.3"}, Rest: []sheet.Cell{{Header: "open", Text: "TRUE"}}},
		{Line: 6, Cells: map[string]string{"name": "150", "opening_hours": "9-17"}},
	}
	if diff := cmp.Diff(want, rows); err != nil || diff != "" {
		t.Errorf("error %v\n%s", err, diff)
	}
}

func TestADateOrALostResultDoesNotPassForANumber(t *testing.T) {
	for cell, want := range map[string]string{
		`s="0"><v>46315</v>`:     "46315",
		`s="1"><v>0.395833</v>`:  "09:30",
		`s="1"><v>1</v>`:         "24:00",
		`s="1"><v>1.0833333</v>`: "02:00",
		`s="2"><v>46315</v>`:     "2026-10-20",
		`s="3"><v>1.5</v>`:       "1.5",
		`s="4"><v>46315.75</v>`:  "2026-10-20 18:00",
		`s="5"><v>12</v>`:        "12$",
		`s="6"><v>12</v>`:        "12",
		`s="7"><v>12</v>`:        "12€",
		`s="8"><v>0.86</v>`:      "86%",
		`><f>A1*2</f><v/>`:       "#UNCALCULATED!",
	} {
		rows, err := sheet.Read(book(t, "", head+`<row><c r="C4" `+cell+`</c></row>`), columns)
		if err != nil || len(rows) != 1 || rows[0].Cells["opening_hours"] != want {
			t.Errorf("%s: got %v, %v, want %s", cell, rows, err, want)
		}
	}
}

func TestABadWorkbookIsRefused(t *testing.T) {
	good := book(t, "", head)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"cut short":      {good[:len(good)/2], "damaged"},
		"old format":     {[]byte("\xD0\xCF\x11\xE0...."), ".xls"},
		"no header":      {book(t, "", ""), "no header row"},
		"lost string":    {book(t, "", `<row><c t="s"><v>9</v></c></row>`), "missing"},
		"deep":           {book(t, "", strings.Repeat("<a>", 100)), "nested"},
		"packed tightly": {book(t, "", strings.Repeat(" ", 33<<20)), "over the limit"},
		"far cells":      {book(t, "", strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 200)), "over the limit"},
		"echoed string":  {book(t, "<si><t>"+strings.Repeat("a", 1<<16)+"</t></si>", strings.Repeat(`<row><c t="s"><v>2</v></c></row>`, 600)), "over the limit"},
	} {
		if _, err := sheet.Read(c.data, columns); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(`<si><t>a</t></si>`, `<row r="9"><c r="C9" t="s"><v>2</v></c></row><mergeCell ref="B3:B9"/>`)
	f.Fuzz(func(t *testing.T, shared, table string) {
		rows, _ := sheet.Read(book(t, shared, head+table), columns)
		for i := 1; i < len(rows); i++ {
			if rows[i].Line <= rows[i-1].Line {
				t.Fatalf("line %d after line %d", rows[i].Line, rows[i-1].Line)
			}
		}
	})
}
