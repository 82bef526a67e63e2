package hours_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/fairtable/fairtable/internal/butler/hours"
	"github.com/fairtable/fairtable/internal/reference"
)

var shanghai, _ = time.LoadLocation("Asia/Shanghai")

// at reads "Fr 18:30", in the ordinary week from 12 October 2026, or a date and a time.
func at(t testing.TB, when string) time.Time {
	if i := strings.Index("MoTuWeThFrSaSu", when[:2]); i >= 0 {
		when = time.Date(2026, 10, 12+i/2, 0, 0, 0, 0, time.UTC).Format(time.DateOnly) + when[2:]
	}
	moment, err := time.ParseInLocation("2006-01-02 15:04", when, shanghai)
	if err != nil {
		t.Fatal(err)
	}
	return moment
}

// Each case gives the times at which an hour's stay is possible, impossible and unknown.
var cases = []struct{ text, yes, no, unknown string }{
	{"11:00-14:00,17:00-22:00", "Mo 11:00,Mo 13:00,Su 21:00", "Mo 13:01,Mo 16:30,Mo 21:30", ""},
	{"07:30-12:00 12:00-17:00", "Mo 11:30", "Mo 16:30", ""},
	{"10:00-02:00", "Mo 23:30,Tu 01:00", "Tu 01:30,Tu 09:00", ""},
	{"Fr 18:00-26:00", "Sa 01:00", "Fr 01:00,Sa 18:00", ""},
	{"24/7", "Su 23:30", "", ""},
	{"closed", "", "Mo 12:00", ""},
	{"Mo-Su 10:00-22:00; We 12:00-15:00", "Tu 18:00,We 12:00", "We 18:00", ""},
	{"Mo-Su 10:00-14:00, We 17:00-22:00", "We 11:00,We 18:00", "Tu 18:00", ""},
	{"10:00-22:00; Tu 14:00-15:00 off", "Tu 13:00,Tu 15:00", "Tu 13:30", ""},
	{"Fr 18:00-02:00; Sa 12:00-20:00", "Fr 23:00", "Sa 00:30", ""},
	{"Mo-Su 18:00-02:00; Mo off", "We 00:30", "Mo 19:00", "Tu 00:30"},
	{"11:00-14:00; 17:00-22:00", "Mo 18:00", "Mo 15:00", "Mo 12:00"},
	{"Mo-Fr 08:00-19:00 Sa 12:00-18:00", "Sa 12:00,Mo 08:00", "Su 12:00,Sa 20:00", "Sa 09:00"},
	{"Mo off", "", "Mo 12:00", "Tu 12:00"},
	{"18:00+", "", "Mo 12:00", "Mo 19:00"},
	{"10:00-22:00,18:00+", "Mo 12:00", "Mo 09:00", "Mo 19:00"},
	{"Open daily, 9am-5pm", "Su 16:00", "Su 17:00", ""},
	{"12:00-22:00+", "Mo 21:00", "Mo 10:00", "Mo 21:30"},
	{`Mo-Fr 09:00-17:00 || "ring first"`, "Mo 10:00", "", "Sa 10:00,Mo 16:30"},
	{`10:00-20:00 "if dry"`, "", "Mo 21:00", "Mo 12:00"},
	{"Nov-Feb 10:00-16:00; Mar-Oct 10:00-20:00; Dec 24-26 off", "Mo 18:00,2026-12-27 12:00", "2027-01-20 18:00,2026-12-25 12:00", ""},
	{"10:00-20:00; Dec 24,Dec 31 off", "2026-12-25 12:00", "2026-12-24 12:00,2026-12-31 12:00", ""},
	{"Oct 10:00-20:00", "Mo 12:00", "2026-11-10 12:00", ""},
	{"10:00-20:00; 2026 Dec 20-Jan 10 off", "2027-12-25 12:00", "2027-01-08 12:00", ""},
	{"10:00-22:00; PH off", "Mo 12:00,2027-03-10 12:00,2035-11-10 12:00", "2026-10-05 12:00,2027-02-13 12:00,2028-01-26 12:00,2027-01-01 12:00",
		"2028-01-02 12:00,2028-01-31 12:00,2026-03-08 12:00,2035-06-10 12:00"},
	{"Mo-Fr 10:00-18:00; Sa,Su,PH 12:00-22:00", "2026-10-01 20:00,2027-01-04 13:00,2028-01-31 13:00", "Th 20:00", "2028-01-31 20:00"},
	{"Tuesday to Saturday 11:30am – 2:30pm, 5-10pm", "Tu 13:30,Sa 21:00", "We 15:00,Su 12:00", ""},
	{"9am-5pm daily", "Su 16:00", "Su 17:00", ""},
	{"10:00-18:00, closed Mondays and Tuesdays", "We 12:00", "Mo 12:00,Tu 12:00", ""},
	{"Open 24 hours", "Mo 03:00", "", ""},
	{"周二至周日9:30-17:30", "Su 10:00", "Mo 10:00", ""},
	{"１１：００～１４：００；１７：００～２１：００", "Mo 12:00,Mo 18:00", "Mo 15:00", ""},
	{"周一至周五 11:00-14:00；17:00-21:00", "Mo 12:00,Mo 18:00", "Sa 18:00", ""},
	{"周一至周五 11:00-14:00\n周一至周日 17:00-21:00", "Mo 12:00,Mo 18:00,Sa 18:00", "Sa 12:00", ""},
	{"每天 10:00-22:00；周日 10:00-15:00", "Sa 18:00", "Su 18:00", ""},
	{"每天 10:00-14:00；周六 17:00-22:00", "Sa 18:00", "Fr 18:00", "Sa 12:00"},
	{"周五 18:00-次日02:00；周六 12:00-20:00", "Sa 00:30", "Sa 01:30", ""},
	{"18:00-02:00 周一休息", "Mo 00:30", "Mo 19:00,Tu 00:30", ""},
	{"周一闭馆，9:00-17:00", "Tu 10:00", "Mo 10:00", ""},
	{"9:00-17:00（16:00停止入馆），周一闭馆（法定节假日除外）", "Tu 16:00", "Mo 10:00", "2026-10-05 10:00"},
	{"04-01至10-31 周一至周日 08:00-21:00 最晚进入18:00；11-01至03-31 周一至周日 09:00-17:00", "Mo 18:00", "Mo 18:30,2026-11-10 17:00", ""},
	{"4月-10月 8:00-20:00 11月1日至次年3月31日 9:00-17:00", "Mo 18:00", "2027-01-20 18:00", ""},
	{"工作日 11:00-21:00，周末 10:00-22:00", "Sa 21:00", "Mo 21:00", "2026-10-01 12:00,2026-10-10 21:00"},
	{"周一、三、五 上午9点半到晚上8点", "We 19:00", "Tu 12:00,We 09:00", ""},
	{"下午5点-10点", "Mo 21:00", "Mo 23:00", ""},
	{"营业时间：24小时营业", "Mo 03:00", "", ""},
	{"全年 全天开放", "Mo 03:00", "", ""},
	{"暂停营业", "", "Mo 12:00", ""},
}

func TestStays(t *testing.T) {
	for _, c := range cases {
		s := hours.Parse(c.text)
		for want, moments := range map[hours.Answer]string{hours.Yes: c.yes, hours.No: c.no, hours.Unknown: c.unknown} {
			for when := range strings.FieldsFuncSeq(moments, func(r rune) bool { return r == ',' }) {
				if from := at(t, when); s.Covers(from, from.Add(time.Hour)) != want {
					t.Errorf("%q, an hour from %s: got %v, want %v", c.text, when, s.Covers(from, from.Add(time.Hour)), want)
				}
			}
		}
	}
}

func TestWhatIsNotReadInFullIsUnknown(t *testing.T) {
	for _, text := range []string{
		"", "ask", "Mo-Fr", "9-5", "10:00", "10:00-", "25:00-27:00", "10:61-12:00", "sunrise-sunset", "10:00-22:00 Mo-Fr", "Su[1] 10:00-12:00",
		"Mo-Fr 10:00-12:00; 14:00-16:00", `Mo 18:00+ || 10:00-02:00`, "10:00-22:00; SH off", "10:00-22:00 春节休息", "11:00-21:00 14:00-17:00休息", "10:00-22:00 每月第一个周一休息", "13月-14月 10:00-12:00",
		"Fr-Sa 09:00-17:00 We off", "10:00-22:00 Sa 10:00-15:00", "Tu-Su 09:00-17:00 PH 24/7", "Mo-Su open, 17:00-00:00", "open, Sa 17:00-00:00",
		"Mo 18:00-02:00, open", "Sa 12:00-22:00, 24/7", "Sa 18:00+ 18:00-02:00", "Su 10:00-10:00 || Mo 23:00-01:00 off",
		strings.Repeat("10:00-12:00,", 200),
	} {
		if s, noon := hours.Parse(text), at(t, "Mo 11:00"); s.Known() || s.Covers(noon, noon) != hours.Unknown || s.String() != text {
			t.Errorf("%.40q was read", text)
		}
	}
}

func TestOtherCountriesHolidaysAreUnknown(t *testing.T) {
	helsinki, _ := time.LoadLocation("Europe/Helsinki")
	noon, s := time.Date(2026, 10, 1, 12, 0, 0, 0, helsinki), hours.Parse("10:00-18:00; PH off")
	if day, night := s.Covers(noon, noon), s.Covers(noon, noon.Add(9*time.Hour)); day != hours.Unknown || night != hours.No {
		t.Errorf("got %v by day and %v by night", day, night)
	}
}

func TestClosesIn(t *testing.T) {
	for _, c := range []struct {
		text, when string
		want       time.Duration
	}{
		{"11:00-14:00,17:00-02:00", "Mo 13:15", 45 * time.Minute},
		{"11:00-14:00,17:00-02:00", "Mo 23:00", 3 * time.Hour},
		{"11:00-14:00", "Mo 14:00", 0},
		{"24/7", "Mo 14:07", 24 * time.Hour},
		{"ask", "Mo 14:00", 0},
	} {
		if got, open := hours.Parse(c.text).ClosesIn(at(t, c.when)); got != c.want || open != (c.want > 0) {
			t.Errorf("%q at %s: got %v, %v; want %v", c.text, c.when, got, open, c.want)
		}
	}
}

// The reference is a week of answers from OpenStreetMap's own evaluator.
func TestAgreesWithTheReferenceOrSaysUnknown(t *testing.T) {
	monday, all, agreed := at(t, "2026-03-02 00:00"), 0, 0
	for line := range bytes.Lines(reference.Read(t, "butler/data/opening_hours/osm_strings_expected.jsonl")) {
		var c struct {
			Value     string
			Parsed    bool
			Intervals [][3]any
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if !c.Parsed {
			continue
		}
		s, same := hours.Parse(c.Value), true
		for minute := 0; minute < 7*24*60; minute += 5 {
			want := hours.No
			for _, i := range c.Intervals {
				if int(i[0].(float64)) <= minute && minute < int(i[1].(float64)) {
					want = map[any]hours.Answer{"open": hours.Yes}[i[2]]
				}
			}
			when := monday.Add(time.Duration(minute) * time.Minute)
			got := s.Covers(when, when)
			if same = same && got == want; got != want && got != hours.Unknown {
				t.Errorf("%q on %s: got %v, want %v", c.Value, when.Format("Mon 15:04"), got, want)
				break
			}
		}
		if all++; same {
			agreed++
		} else {
			t.Logf("partly unknown: %s", c.Value)
		}
	}
	if t.Logf("%d of %d agree", agreed, all); agreed*100 < all*95 || all == 0 {
		t.Error("fewer than 95% agree")
	}
}

func TestReadsTheReferenceListingsAndHardCases(t *testing.T) {
	for file, least := range map[string]int{"chinese_strings.txt": 9, "hard_cases_opening-hours-rs.txt": 170} {
		read, all := 0, 0
		for line := range strings.Lines(string(reference.Read(t, "butler/data/opening_hours/"+file))) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				if all++; hours.Parse(line).Known() {
					read++
				}
			}
		}
		if t.Logf("%s: read %d of %d", file, read, all); read < least {
			t.Errorf("%s: want at least %d", file, least)
		}
	}
}

// A stay's answer must follow from those of its minutes.
func FuzzParse(f *testing.F) {
	for i, c := range cases {
		f.Add(c.text, uint16(i*211))
	}
	f.Fuzz(func(t *testing.T, text string, offset uint16) {
		s, from := hours.Parse(text), at(t, "2026-09-28 00:00").Add(time.Duration(offset)*time.Minute)
		want := s.Covers(from, from)
		for m := 1; m < 90 && want == hours.Yes; m++ {
			if _, open := s.ClosesIn(from.Add(time.Duration(m) * time.Minute)); !open {
				want = hours.No
			}
		}
		if got := s.Covers(from, from.Add(90*time.Minute)); (got == hours.Yes) != (want == hours.Yes) {
			t.Errorf("%q from %v: the stay is %v, its minutes %v", text, from, got, want)
		}
	})
}

func BenchmarkCovers(b *testing.B) {
	s, from := hours.Parse("Mo-Fr 11:00-14:00,17:00-22:00; Sa,Su 11:00-02:00"), at(b, "Fr 18:30")
	for b.Loop() {
		s.Covers(from, from.Add(90*time.Minute))
	}
}
