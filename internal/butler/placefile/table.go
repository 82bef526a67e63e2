package placefile

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/sheet"
	"github.com/fairtable/fairtable/lang"
)

var noName = lang.T("left out, having no name", "没有名称，已略过")

// A row is one line of a table, being read.
type row struct {
	*reader
	sheet.Row
}

func (r *reader) table(data []byte, datum place.Datum) error {
	lines, err := sheet.Read(data, columns())
	if _, headless := errors.AsType[sheet.NoHeaderError](err); headless {
		return lang.Errorf("%v (the plainest header is %s)", "%v（最简单的表头是 %s）", err, lang.T("name,lat,lon,price,cuisine,opening_hours", "名称,纬度,经度,人均,菜系,营业时间"))
	} else if err != nil {
		return err
	}
	layout := layoutOf(lines)
	if layout.datum != "" {
		r.set.Credit = "ChinaTravel (CC BY-NC-SA 4.0)"
		if datum == "" {
			datum = layout.datum
			r.notes.say(lang.T("the columns are ChinaTravel's, so the coordinates are read as %s", "列名与 ChinaTravel 一致，坐标按 %s 读取", datum))
		}
	}
	paired := !has(lines, "lat") // or else a "location" is an address
	r.noteUnusedColumns(lines)
	r.doubtRatings(lines)
	first := map[string]sheet.Row{}
	r.set.Places = make([]place.Place, 0, len(lines))
	for _, line := range lines {
		row := row{r, line}
		p := place.Place{Name: strings.Join(strings.Fields(norm.NFC.String(line.Cells["name"])), " "), Kind: layout.kind}
		given, stated, err := row.coordinates(paired)
		switch {
		case line.Note != "":
			r.notes.add(lang.T("left out, as a footnote", "是脚注，已略过"), row.where(), line.Note)
			continue
		case p.Name == "":
			r.notes.add(noName, row.where(), "")
			continue
		case slices.Contains([]string{"total", "sum", "average", "合计", "总计", "平均"}, strings.ToLower(p.Name)):
			r.notes.add(lang.T("left out, as a total", "是合计行，已略过"), row.where(), "")
			continue
		case err != nil:
			return lang.Errorf("line %d: %v", "第 %d 行：%v", line.Line, err)
		case given == place.Point{}:
			r.notes.add(lang.T("left out, having no lat and lon", "没有纬度和经度，已略过"), row.where(), p.Name)
			continue
		}
		p.At = cmp.Or(stated, datum).Point(given.Lat, given.Lon)
		p.ID = fmt.Sprintf("%.6x", sha256.Sum256([]byte(p.Name+given.String())))
		if earlier, seen := first[p.ID]; !seen {
			first[p.ID] = line
		} else if maps.Equal(earlier.Cells, line.Cells) {
			r.notes.add(lang.T("left out, as a repeat", "与前面的行重复，已略过"), row.where(), p.Name)
			continue
		} else {
			p.ID += fmt.Sprint("-", line.Line)
		}
		row.describe(&p)
		if layout.kind == place.Sight {
			row.doubtPlaceholders(&p)
		}
		r.set.Places = append(r.set.Places, p)
	}
	return nil
}

// A layout is what is known of a published table beyond its cells.
type layout struct {
	datum place.Datum
	kind  place.Kind
}

func has(lines []sheet.Row, names ...string) bool {
	return slices.ContainsFunc(lines, func(line sheet.Row) bool {
		return slices.ContainsFunc(names, func(name string) bool { return line.Cells[name] != "" })
	})
}

// noteUnusedColumns speaks only if a main fact is missing, since one of them may be it.
func (r *reader) noteUnusedColumns(lines []sheet.Row) {
	if has(lines, "price", "price_fen") && has(lines, "cuisine") && has(lines, "opening_hours", "closes", "weekday_close_time") {
		return
	}
	var headers []string
	for _, line := range lines {
		for _, cell := range line.Rest {
			if len(headers) < 10 && yesOrNo(cell.Text) == place.Unknown && !slices.Contains(headers, cell.Header) {
				headers = append(headers, cell.Header)
			}
		}
	}
	if headers != nil {
		r.notes.say(lang.T("columns not used: %.40q", "未使用的列：%.40q", headers))
	}
}

// doubtRatings empties the bare ratings if half or more are over [topRating]. Their scale
// is then another, and the few that are not would pass for good ones.
func (r *reader) doubtRatings(lines []sheet.Row) {
	var bare []sheet.Row
	over := 0
	for _, line := range lines {
		if n, ok := readNumber(strings.TrimRight(plain(line.Cells["rating"]), "分星")); ok {
			if bare = append(bare, line); n > topRating {
				over++
			}
		}
	}
	if over == 0 || 2*over < len(bare) {
		return
	}
	for _, line := range bare {
		delete(line.Cells, "rating")
	}
	r.notes.say(lang.T(`the ratings are not out of 5, so they are unknown; give their scale in the header, as in "rating (out of 10)"`,
		"评分不是 5 分制，按未知处理；请在表头注明满分，如“评分（10分制）”"))
}

func layoutOf(lines []sheet.Row) layout {
	switch {
	case has(lines, "weekday_open_time") && has(lines, "dishes"):
		return layout{datum: place.GCJ02}
	case has(lines, "recommend_min_time") && has(lines, "recommend_max_time"):
		return layout{place.BD09, place.Sight}
	}
	return layout{}
}

// doubtPlaceholders undoes ChinaTravel's way of writing "not known" as free and
// always open, except for parks and streets, of which that is usually true.
func (r row) doubtPlaceholders(p *place.Place) {
	free := p.Price != nil && *p.Price == 0
	if free && p.Settings.Of("outdoor") == place.Yes && (p.Offers("park") || p.Offers("shopping")) {
		return
	}
	if free {
		p.Price = nil
		r.notes.add(zeroPrice, r.where(), p.Name)
	}
	if p.Hours.String() == "00:00-24:00" {
		p.Hours = r.schedule("")
		r.notes.add(lang.T("00:00-24:00 taken as unknown hours", "00:00-24:00 按营业时间未知处理"), r.where(), p.Name)
	}
}

var zeroPrice = lang.T("a price of 0 taken as unknown", "价格为 0，按未知处理")

func (r row) where() position { return position{line: r.Line} }

// cell is empty for the ways in which people write that they do not know.
func (r row) cell(name string) string {
	text := r.Cells[name]
	if text == "" || slices.Contains(blanks, strings.ToLower(text)) {
		return ""
	}
	return text
}

var blanks = []string{"-", "--", "—", "/", "?", "？", "[]", "n/a", "#n/a", "na", "nan", "null", "unknown", "未知", "暂无", "不详", "待定"}

// coordinates returns them as given, with their datum if the table names it. They are zero if there are none.
func (r row) coordinates(paired bool) (p place.Point, datum place.Datum, err error) {
	for _, d := range datums {
		lat, lon, both := r.cell("lat"+string(d.Datum)), r.cell("lon"+string(d.Datum)), r.cell("coordinates"+string(d.Datum))
		switch {
		case lat != "" && lon != "":
			p, err = readPoint(lat, lon)
		case both != "" && paired:
			p, err = readPair(both)
		default:
			continue
		}
		if name := r.cell("datum"); name != "" && d.Datum == "" && err == nil {
			datum, err = ParseDatum(name)
		}
		return p, cmp.Or(d.Datum, datum), err
	}
	return p, "", nil
}

// fact reads a cell, if there is one, and notes it if it makes no sense.
func fact[T any](r row, name string, label lang.Text, read func(string) (T, bool)) *T {
	text := r.cell(name)
	if text == "" {
		return nil
	}
	value, ok := read(text)
	if !ok {
		r.notes.add(unreadable(label), r.where(), text)
		return nil
	}
	return &value
}

var (
	priceLabel, ratingLabel, spiceLabel = lang.T("price", "价格"), lang.T("rating", "评分"), lang.T("spice", "辣度")
	queueLabel, visitLabel, partyLabel  = lang.T("queue", "排队时间"), lang.T("length of visit", "游玩时长"), lang.T("party size", "人数")
)

func (r row) describe(p *place.Place) {
	p.NameEN, p.Address, p.Dishes = r.cell("name_en"), r.cell("address"), items(r.cell("dishes"))
	p.Hours = r.hoursAt(r.where(), r.hours())
	p.Price = cmp.Or(fact(r, "price", priceLabel, readPrice), fact(r, "price_fen", priceLabel, readFen))
	p.Rating = fact(r, "rating", ratingLabel, readRating)
	p.QueueMinutes = fact(r, "queue_minutes", queueLabel, readMinutes)
	p.MaxParty = fact(r, "max_party", partyLabel, readCount)
	p.VisitMinutes = fact(r, "visit_minutes", visitLabel, readMinutes)
	if least, most := fact(r, "recommend_min_time", visitLabel, readNumber), fact(r, "recommend_max_time", visitLabel, readNumber); least != nil && most != nil {
		p.VisitMinutes = new(int(math.Round(min((*least+*most)*30, maxMinutes))))
	}
	if heat := fact(r, "spice", spiceLabel, readSpice); heat != nil {
		p.Mildest, p.Hottest = &heat[0], &heat[1]
	}
	r.readTraits(p)
	r.classify(p, strings.ReplaceAll(r.cell("cuisine"), "\n", ";"))
	if p.Kind != place.Sight && p.Price != nil && *p.Price == 0 {
		p.Price = nil
		r.notes.add(zeroPrice, r.where(), p.Name)
	}
}

func (r row) hours() string {
	text := r.cell("opening_hours")
	opens, closes := readClock(cmp.Or(r.cell("opens"), r.cell("weekday_open_time"))), readClock(cmp.Or(r.cell("closes"), r.cell("weekday_close_time")))
	if text == "" && closes != "" && opens != closes { // equal times mean always, never or not known
		text = opens + "-" + closes
	}
	if days := r.cell("closed_on"); days != "" && text != "" && !slices.Contains([]string{"无", "无休", "none"}, strings.ToLower(days)) {
		text += "; " + strings.TrimSuffix(days, "休息") + " off"
	}
	return text
}

// items splits a cell that holds a list.
func items(text string) (all []string) {
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;|/，；、\n", r) }) {
		if item = strings.TrimSpace(item); item != "" {
			all = append(all, item)
		}
	}
	return all
}
