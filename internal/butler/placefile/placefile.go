// Package placefile reads places from a table, from Overpass JSON, or from the
// format in which Fairtable stores them. Coordinates leave it as WGS-84.
package placefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/butler/hours"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Limits on a file. A table has the smaller size limit of package sheet.
const (
	MaxSize   = 128 << 20
	MaxPlaces = 100_000

	maxElements = 1_000_000 // in an Overpass reply, where the corners of a building are elements too
	maxName     = 300       // characters
)

var (
	errTooMany   = lang.Errorf("more than the limit of %d places", "超过 %d 个地点的上限", MaxPlaces)
	errOtherJSON = lang.Errorf(`this JSON is neither an Overpass reply, with "elements", nor stored places, with "format"`, `这个 JSON 既不是 Overpass 的结果（含 "elements"），也不是已保存的地点（含 "format"）`)
)

// Options say what a file does not.
type Options struct {
	Name  string      // for the set, unless the file has one
	Datum place.Datum // of a table's coordinates; if empty, what the table says, or else WGS-84
}

// Read tells the kind of file by its content. The notes say what was left out,
// left unknown or assumed. A file with no place in it is an error.
func Read(data []byte, o Options) (*place.Set, []lang.Text, error) {
	r := &reader{set: &place.Set{Name: o.Name, Origin: place.File}, schedules: map[string]hours.Schedule{}, classes: map[string]place.Class{}}
	var err error
	switch start := opening(data); {
	case len(data) > MaxSize:
		err = textfile.TooLarge(MaxSize)
	case bytes.HasPrefix(start, []byte("<")):
		err = lang.Errorf("this is XML or a web page; ask Overpass for [out:json], or save a table as CSV or .xlsx", "这是 XML 或网页；请让 Overpass 输出 [out:json]，或把表格另存为 CSV 或 .xlsx")
	case bytes.HasPrefix(start, []byte("[")) && bytes.HasPrefix(bytes.TrimSpace(start[1:]), []byte("{")):
		err = errOtherJSON
	case bytes.HasPrefix(start, []byte("{")):
		err = r.json(data, o.Datum)
	default:
		err = r.table(data, o.Datum)
	}
	notes := r.notes.texts()
	switch {
	case err != nil:
		return nil, nil, err
	case len(r.set.Places) > MaxPlaces:
		return nil, nil, errTooMany
	case len(r.set.Places) == 0:
		return nil, nil, lang.Errorf("%s", "%s", lang.Join(append([]lang.Text{lang.T("there are no places in it", "其中没有地点")}, notes...), lang.T("; ", "；")))
	}
	for i := range r.set.Places {
		if name := r.set.Places[i].Name; utf8.RuneCountInString(name) > maxName {
			return nil, nil, lang.Errorf("the name that begins %.40q is over the limit of %d characters", "以 %.40q 开头的名称超过了 %d 个字符的上限", name, maxName)
		}
	}
	return r.set, notes, nil
}

// opening returns the first characters that count, in whichever encoding the file is.
func opening(data []byte) []byte {
	const marksAndBlanks = "\uFEFF\xff\xfe \t\r\n"
	start := bytes.ReplaceAll(data[:min(len(data), 200)], []byte{0}, nil) // which makes ASCII of UTF-16
	return bytes.TrimSpace(textfile.Unfence(bytes.TrimLeft(start, marksAndBlanks)))
}

type reader struct {
	set   *place.Set
	notes notes
	// Thousands of places share a few hundred of each.
	schedules map[string]hours.Schedule
	classes   map[string]place.Class
}

func (r *reader) schedule(text string) hours.Schedule {
	s, seen := r.schedules[text]
	if !seen {
		s = hours.Parse(text)
		r.schedules[text] = s
	}
	return s
}

// hoursAt is [reader.schedule], with a note if the text is not understood.
func (r *reader) hoursAt(where position, text string) hours.Schedule {
	s := r.schedule(text)
	if !s.IsZero() && !s.Known() {
		r.notes.add(unreadable(lang.T("opening hours", "营业时间")), where, text)
	}
	return s
}

func (r *reader) classify(p *place.Place, category string) {
	class, seen := r.classes[category]
	if !seen {
		class = place.Classify(category)
		r.classes[category] = class
	}
	class.Apply(p)
}

func (r *reader) json(data []byte, datum place.Datum) error {
	data, err := textfile.Decode(data)
	if err != nil {
		return err
	}
	data = textfile.Unfence(data)
	elements, err := checkCounts(data)
	if err != nil {
		return err
	}
	var doc struct {
		stored
		overpassReply
	}
	doc.Elements = slices.Grow(doc.Elements, elements) // growing by steps would take several times the memory
	err = json.Unmarshal(data, &doc)
	switch {
	case doc.Format != "" && doc.Format != format:
		return lang.Errorf("its format is %.40q, and this Fairtable reads places as %s", "文件格式为 %.40q，而当前版本读取的地点格式是 %s", doc.Format, format)
	case err != nil:
		return jsonError(data, err)
	case datum != "" && datum != place.WGS84:
		return lang.Errorf("its coordinates are WGS-84 already; a datum is given only for a table", "其坐标已是 WGS-84；只有表格才需要指定坐标系")
	case doc.Format != "":
		return r.restore(doc.stored)
	case doc.Elements != nil || doc.Remark != "":
		return r.overpass(doc.overpassReply)
	}
	return errOtherJSON
}

// checkCounts measures the lists without building them, since "{}," would become a whole place.
// It gives the number of elements, if the file is long enough to have needed counting.
func checkCounts(data []byte) (elements int, _ error) {
	if bytes.Count(data, []byte(",")) < MaxPlaces {
		return 0, nil
	}
	var lists struct{ Places, Elements []struct{} }
	_ = json.Unmarshal(data, &lists) // the real reading tells what is wrong
	switch {
	case len(lists.Places) > MaxPlaces:
		return 0, errTooMany
	case len(lists.Elements) > maxElements:
		return 0, lang.Errorf("more than the limit of %d elements; try a smaller area", "超过 %d 个元素的上限；请缩小范围", maxElements)
	}
	return len(lists.Elements), nil
}

func jsonError(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")) }
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.ToLower(e.Field[strings.LastIndex(e.Field, ".")+1:])
		return lang.Errorf("line %d: %s cannot be a JSON %s", "第 %d 行：%s 不能是 JSON %s", line(e.Offset), field, e.Value)
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return lang.Errorf("line %d: the JSON is broken or cut short: %v", "第 %d 行：JSON 有误或不完整：%v", line(e.Offset), strictjson.Reason(e))
	}
	return err
}
