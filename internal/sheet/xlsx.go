package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/fairtable/fairtable/lang"
)

// Limits on a workbook, which is a zip file and can be far larger than it looks.
const (
	maxUnpacked = 32 << 20 // bytes, over all the parts that are read
	maxSheets   = 100
	maxDepth    = 32
)

var errTooLarge = lang.Errorf("the workbook is over the limit of %d MiB unpacked, %d rows or %d cells; save the table by itself",
	"工作簿超过了上限（解压后 %d MiB、%d 行或 %d 个单元格），请把这张表单独另存", maxUnpacked>>20, MaxRows, maxCells)

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// isCompoundFile is true of .xls and .et files, and of an .xlsx with a password.
func isCompoundFile(data []byte) bool { return bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) }

type workbook struct {
	parts       map[string]*zip.File // by name in lower case
	left        int64                // bytes that may still be unpacked
	sheets      []string             // the parts of those that are not hidden, in order
	strings     []string
	looks       []look    // by cell style
	epoch       time.Time // the day that dates count from
	cells, text int       // read so far; text is in bytes
}

// readWorkbook reads the first visible sheet that has the header.
func readWorkbook(data []byte, wanted *layout) ([]Row, error) {
	book, err := openWorkbook(data)
	if err != nil {
		return nil, unreadable(err)
	}
	why := wanted.noHeader()
	for i, part := range book.sheets {
		records, err := book.records(part)
		if err != nil {
			return nil, unreadable(err)
		}
		if head, found := wanted.findHeader(records); found {
			return head.rows(records, 0)
		} else if i == 0 {
			why = wanted.whyNoHeader(records)
		}
	}
	return nil, why
}

func unreadable(err error) error {
	if errors.Is(err, errTooLarge) {
		return errTooLarge
	}
	return lang.Errorf("not an .xlsx workbook, or a damaged one (%.100v); save it again as .xlsx or CSV", "不是 .xlsx 工作簿，或文件已损坏（%.100v）；请重新另存为 .xlsx 或 CSV", err)
}

func openWorkbook(data []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	b := &workbook{parts: map[string]*zip.File{}, left: maxUnpacked, epoch: time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)}
	for _, f := range archive.File {
		b.parts[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	targets, shared, styles := map[string]string{}, "", ""
	err = b.walk("xl/_rels/workbook.xml.rels", visitor{start: func(e xml.StartElement) error {
		target, absolute := strings.CutPrefix(attr(e, "Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		switch path.Base(attr(e, "Type")) {
		case "worksheet":
			targets[attr(e, "Id")] = target
		case "sharedStrings":
			shared = target
		case "styles":
			styles = target
		}
		return nil
	}})
	if err != nil {
		return nil, err
	}
	err = b.walk("xl/workbook.xml", visitor{start: func(e xml.StartElement) error {
		part, hidden := targets[attr(e, "id")], strings.HasSuffix(strings.ToLower(attr(e, "state")), "hidden")
		if e.Name.Local == "sheet" && part != "" && !hidden && len(b.sheets) < maxSheets {
			b.sheets = append(b.sheets, part)
		}
		if from1904, _ := strconv.ParseBool(attr(e, "date1904")); from1904 {
			b.epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		return nil
	}})
	if err == nil && styles != "" {
		err = b.readLooks(styles)
	}
	if err != nil || shared == "" {
		return b, err
	}
	return b, b.walk(shared, visitor{end: func(name, text string) error {
		if name == "si" {
			b.strings = append(b.strings, text)
		}
		return nil
	}})
}

// A visitor is told of a part's elements. The text at the end of a cell or a
// shared string is its value, without formulas and phonetic guides.
type visitor struct {
	start func(xml.StartElement) error
	end   func(name, text string) error
}

func (b *workbook) walk(name string, v visitor) error {
	data, err := b.unpack(name)
	if err != nil {
		return err
	}
	var text []byte
	open := []string{"", ""} // so that every element has a parent
	for decoder := xml.NewDecoder(bytes.NewReader(data)); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			if open = append(open, token.Name.Local); len(open) > maxDepth {
				return errors.New("elements are nested too deeply")
			}
			if token.Name.Local == "c" || token.Name.Local == "si" {
				text = text[:0]
			}
			if v.start != nil {
				err = v.start(token)
			}
		case xml.CharData:
			if in, parent := open[len(open)-1], open[len(open)-2]; in == "v" || in == "t" && parent != "rPh" {
				text = append(text, token...)
			}
		case xml.EndElement:
			if open = open[:len(open)-1]; v.end != nil && (token.Name.Local == "c" || token.Name.Local == "si") {
				err = v.end(token.Name.Local, string(text))
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// unpack can go by the size that a part claims, as archive/zip holds it to that.
func (b *workbook) unpack(name string) ([]byte, error) {
	f := b.parts[strings.ToLower(name)]
	if f == nil {
		return nil, errors.New("no " + name)
	}
	if f.UncompressedSize64 > uint64(b.left) {
		return nil, errTooLarge
	}
	b.left -= int64(f.UncompressedSize64)
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

func attr(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
