package reading_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/reference"
)

func read(t testing.TB, text string, in reading.Context) reading.Reading {
	t.Helper()
	r, err := reading.Read(text, in)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// label writes a constraint as testdata does: [who>]kind:value[@when][!|~], where
// ! is a must and ~ a wish.
func label(c constraint.Constraint) string {
	s := c.Key()
	if c.Who != constraint.Self {
		s = strings.ReplaceAll(c.Who, " ", "_") + ">" + s
	}
	if c.When != "" {
		s += "@" + c.When
	}
	return s + map[constraint.Strength]string{constraint.Must: "!", constraint.Wish: "~"}[c.Strength]
}

// agrees compares a reading with labels. One with no strength takes either, and
// ?kind is the question.
func agrees(r reading.Reading, want []string) (got []string, ok bool) {
	for _, c := range r.Constraints {
		got = append(got, label(c))
	}
	if r.Ask != "" {
		got = append(got, "?"+string(r.Ask))
	}
	return got, len(got) == len(want) && !slices.ContainsFunc(want, func(w string) bool {
		return !slices.ContainsFunc(got, func(g string) bool { return g == w || strings.TrimRight(g, "!~") == w })
	})
}

// messages returns the model-labelled lines of testdata, each "text => labels".
func messages(t testing.TB) (lines []string) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, name := range files {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if strings.Contains(line, "=>") && !strings.HasPrefix(line, "#") {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func TestMessages(t *testing.T) {
	lines := messages(t)
	for _, line := range lines {
		text, want, _ := strings.Cut(line, "=>")
		if got, ok := agrees(read(t, text, reading.Context{}), strings.Fields(want)); !ok {
			t.Errorf("%s\n got %v\nwant %v", text, got, strings.Fields(want))
		}
	}
	if len(lines) < 200 {
		t.Errorf("only %d messages were found", len(lines))
	}
}

func TestReferenceUtterances(t *testing.T) {
	for line := range bytes.Lines(reference.Read(t, "butler/utterances.jsonl")) {
		var u struct {
			Text, Ask   string
			Constraints []constraint.Constraint
		}
		if err := json.Unmarshal(line, &u); err != nil {
			t.Fatal(err)
		}
		var want []string
		r := read(t, u.Text, reading.Context{})
		for _, c := range u.Constraints {
			want = append(want, label(c))
			if i := slices.IndexFunc(r.Constraints, func(got constraint.Constraint) bool { return got.Key() == c.Key() }); i >= 0 && r.Constraints[i].Scope != c.Scope {
				t.Errorf("%s: the scope of %s is not %q", u.Text, c.Key(), c.Scope)
			}
		}
		if u.Ask != "" {
			want = append(want, "?"+u.Ask)
		}
		if got, ok := agrees(r, want); !ok {
			t.Errorf("%s\n got %v\nwant %v", u.Text, got, want)
		}
	}
}

func TestContext(t *testing.T) {
	for _, c := range []struct {
		text string
		in   reading.Context
		want string
	}{
		{"八点到", reading.Context{Meal: reading.Breakfast}, "arrive_from:08:00"},
		{"must leave by 1", reading.Context{Meal: reading.Lunch}, "leave_by:13:00!"},
		{"一点半前得走", reading.Context{Meal: reading.Supper}, "leave_by:01:30!"},
		{"九点到五点", reading.Context{Meal: reading.Outing}, "arrive_from:09:00 leave_by:17:00"},
		{"一共两百", reading.Context{People: 3}, "group>budget_max:66.66"},
		{"明晚可以", reading.Context{Today: new(time.Saturday)}, "day:sunday"},
	} {
		if got, ok := agrees(read(t, c.text, c.in), strings.Fields(c.want)); !ok {
			t.Errorf("%s: got %v, want %s", c.text, got, c.want)
		}
	}
}

func TestOccasion(t *testing.T) {
	for text, want := range map[string]reading.Occasion{
		"今天好累，晚饭想喝点热乎的汤":                                   {Meal: reading.Dinner, Mood: "tired", Energy: "low", Tastes: []string{"warm", "soup"}},
		"周末和女朋友从体育西路出发，玩三个小时，不想太累":                         {Meal: reading.Outing, Energy: "low", Companions: "partner", Minutes: 180, Near: "体育西路"},
		"quick lunch with my colleagues near Canton Tower": {Meal: reading.Lunch, Mood: "hurried", Companions: "colleagues", Near: "Canton Tower"},
		"明天带娃玩半天":                                          {Companions: "children", Minutes: 240, InDays: 1},
		"不想喝汤，昨天晚饭喝过":                                      {},
	} {
		if diff := gocmp.Diff(want, read(t, text, reading.Context{}).Occasion); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestWhatIsNotUnderstoodIsQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"不吃香菜，别的都行":                             "",
		"随便，你们定":                                "",
		"不吃辣，要能看到江景":                            "要能看到江景",
		"No pork. Somewhere with a River View!": "Somewhere with a River View",
		"no cilantro or tarragon":               "no cilantro or tarragon",
		"under $30":                             "under $30",
		"打车二十分钟以内":                              "打车二十分钟以内",
		"Je ne mange pas de porc":               "Je ne mange pas de porc",
		"人均九十九万":                                "人均九十九万",
		"I'm allergic to most tropical fruits.": "I'm allergic to most tropical fruits",
	} {
		if got := strings.Join(read(t, text, reading.Context{}).Unread, "|"); got != want {
			t.Errorf("%s: unread is %q, want %q", text, got, want)
		}
	}
}

func TestLongTextIsRefused(t *testing.T) {
	if _, err := reading.Read(strings.Repeat("辣", reading.MaxText+1), reading.Context{}); err == nil || fault.Of(err).Kind != fault.TooLarge {
		t.Errorf("got %v", err)
	}
}

// Whatever the text, each constraint is valid, an allergy is a must, and what is
// unread is a quotation.
func FuzzRead(f *testing.F) {
	for i, line := range messages(f) {
		if text, _, _ := strings.Cut(line, "=>"); i%4 == 0 {
			f.Add(text)
		}
	}
	f.Add("BA\x8d\xe5BAA辣") // a name that could not be stored
	// Halves of different messages reach states that random bytes seldom do.
	lines, random := messages(f), rand.New(rand.NewPCG(1, 2))
	for range 400 {
		var spliced []rune
		for range 3 {
			text, _, _ := strings.Cut(lines[random.IntN(len(lines))], "=>")
			letters := []rune(text)
			spliced = append(spliced, letters[random.IntN(len(letters)):]...)
		}
		f.Add(string(spliced))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := reading.Read(text, reading.Context{})
		if err != nil {
			return
		}
		for _, c := range r.Constraints {
			var back constraint.Constraint
			data, err := json.Marshal(c)
			if err = cmp.Or(err, json.Unmarshal(data, &back)); err != nil || back != c || c.Kind == constraint.Allergy && !c.IsMust() {
				t.Errorf("%q gives %s: %v", text, data, err)
			}
		}
		for _, clause := range r.Unread {
			if !strings.Contains(text, clause) {
				t.Errorf("%q does not hold %q", text, clause)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{
		"message": "我爸不能吃辣，人均最好八十以内，六点下班，七点才能到",
		"longest": strings.Repeat("鱼不和7", reading.MaxText/4),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(b, text, reading.Context{})
			}
		})
	}
}
