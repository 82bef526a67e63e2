package infer_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/shape/shapetest"
)

const meal = `{"code":"99%07[1]d","name":"麦辣鸡腿汉堡套餐","image":"https://img.example/product/%[1]d.png","price":%[1]d.5,"sold":true,"tags":["new","hot"],"at":"2026-10-09 18:17:27"}`

// largeReplies gives each kind of reply as a function of its size.
var largeReplies = []struct {
	name  string
	reply func(size int) string
}{
	{"array", func(size int) string {
		return shapetest.Structured(`{"meals":[` + shapetest.Repeated(size, meal, ",") + `]}`)
	}},
	{"map", func(size int) string {
		return shapetest.Structured(`{` + shapetest.Repeated(size, `"sku-%07[1]d":`+meal, ",") + `}`)
	}},
	{"text", func(size int) string {
		return shapetest.Text("## Original Response\n\n[" + shapetest.Repeated(size*7/8, meal, ",") + "]")
	}},
	{"table", func(size int) string {
		return shapetest.Text("[9]{name,kcal,fat}:\n" + shapetest.Repeated(size, "  麦辣鸡腿汉堡套餐,%d,24.5", "\n"))
	}},
}

func sampleOf(t testing.TB, reply []byte) shape.Sample {
	sample, err := infer.SampleOf(infer.Call{Subject: shape.Subject{Tool: "t"}, Result: reply}, shape.Policy{})
	if err != nil {
		t.Fatal(err)
	}
	return sample
}

func TestAReplyIsCopiedOnceAtMost(t *testing.T) {
	for _, kind := range largeReplies {
		// Judging the few keys costs the same at any size, and far more under -race.
		const forKeys = 1 << 20
		reply := []byte(kind.reply(2 << 20))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		sampleOf(t, reply)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > uint64(len(reply))*5/4+forKeys {
			t.Errorf("%s: %d bytes allocated for %d", kind.name, after.TotalAlloc-before.TotalAlloc, len(reply))
		}
	}
}

// Late blocks take a short cut when their shape has been seen. It must change nothing.
func TestManyBlocksMergeAsTheyWouldOneByOne(t *testing.T) {
	const apart = 15
	blocksOf := func(texts ...string) []*shape.Shape { return sampleOf(t, []byte(shapetest.Text(texts...))).Content }
	for seed := range uint64(40) {
		p := shapetest.NewPlanter(seed)
		kinds := []string{p.Prose(1), p.Prose(1), p.Object(1), p.Object(0), `{"Acme":{"a":1},"Globex":{"a":1}}`, `{"Acme":{"a":1},"total":2}`,
			`{"total":2}`, `{"total":2.5}`, `{"total":null}`, `{"total":[]}`, `{"total":[true]}`, `{"total":"2"}`, `{"total":{}}`, `{"total":{"7":1}}`, `{}`}
		texts := make([]string, apart+1)
		want := blocksOf("")[0]
		for range 12 {
			texts = append(texts, kinds[p.IntN(len(kinds))])
			want = shape.Merge(want, blocksOf(texts[len(texts)-1])[0])
		}
		if got := blocksOf(texts...)[apart]; got.Notation() != want.Notation() {
			t.Errorf("%q\ngive %s\nwant %s", texts[apart+1:], got.Notation(), want.Notation())
		}
	}
}

// A long text is walked as it is checked, and a short one is checked first.
func TestALongTextHasTheShapeOfAShortOne(t *testing.T) {
	for _, layout := range []string{"[%s]", "[%s,]", "[%s] and [1]", `{"a":[%s]}` + "\n" + `{"b":1}`, `[%s,{"other":1},oops]`,
		"```json\n[%s]\n```", "See [1]:\n[%s]\nEnjoy.", "## Original Response\n[%s] and more", `[%[1]s] or {"more":[%[1]s]}`, "[%s]\n[1]{name,kcal}:\n  a,1"} {
		short, long := fmt.Sprintf(layout, shapetest.Repeated(1<<10, meal, ",")), fmt.Sprintf(layout, shapetest.Repeated(1<<17, meal, ","))
		want, got := sampleOf(t, []byte(shapetest.Text(short))).Content[0], sampleOf(t, []byte(shapetest.Text(long))).Content[0]
		if got.Notation() != want.Notation() {
			t.Errorf("%s gives %s, want %s", layout, got.Notation(), want.Notation())
		}
	}
}
