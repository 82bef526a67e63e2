package bench

import (
	"strings"

	"github.com/fairtable/fairtable/internal/shape/shapetest"
)

const (
	mealRecord = `{"code":"99%07[1]d","name":"麦辣鸡腿汉堡套餐","image":"https://img.example/product/%[1]d.png","price":%[1]d.5,"sold":true,"tags":["new","hot"],"at":"2026-10-09 18:17:27"}`
	// As Python writes Chinese.
	escapedRecord = `{"name":"\u9ea6\u8fa3\u9e21\u817f\u6c49\u5821\u5957\u9910","note":"\u53ef\u9009\n\"\u5927\u676f\" \ud83c\udf54","image":"https:\/\/img.example\/%d.png"}`
	mealRow       = "麦辣鸡腿汉堡套餐,%d,24.5"
)

var nestedRecord = strings.Repeat(`{"child":[`, 45) + "%d" + strings.Repeat("]}", 45)

// A replyForm is a tool's result: what opens it, what it repeats, and what closes it.
type replyForm struct {
	name                        string
	wrap                        func(string) string
	open, item, separator, shut string
	want                        string // in its shape
}

func inText(text string) string { return shapetest.Text(text) }

func inBoth(payload string) string {
	return strings.TrimSuffix(inText(payload), "}") + `,"structuredContent":` + payload + "}"
}

func inBlocks(blocks string) string { return `{"content":[` + blocks + `]}` }

var replyForms = []replyForm{
	{"array", shapetest.Structured, `{"meals":[`, mealRecord, ",", `]}`, `"image":"uri"`},
	{"map", shapetest.Structured, `{`, `"sku-%07[1]d":` + mealRecord, ",", `}`, `"image":"uri"`},
	{"counts", shapetest.Structured, `{`, `"用户%d":7`, ",", `}`, `"integer"`},
	{"tokens", shapetest.Structured, `{`, `"qZ%.4[1]xKxWvJ":7`, ",", `}`, `"integer"`},
	{"small-objects", shapetest.Structured, `[`, `{"x":%d,"y":1}`, ",", `]`, `"x":"integer"`},
	{"nested", shapetest.Structured, `[`, nestedRecord, ",", `]`, `"child":["integer"]`},
	{"escapes", shapetest.Structured, `[`, escapedRecord, ",", `]`, `"image":"uri"`},
	{"long-string", shapetest.Structured, `{"body":"`, `Line %d of a long page, with nothing to escape.`, " ", `"}`, `"body":"string"`},
	{"long-escapes", shapetest.Structured, `{"body":"`, `\u9ea6\u8fa3\u9e21\u817f\u6c49\u5821`, `\n`, `"}`, `"body":"string"`},
	{"text-json", inText, "## Original Response\n\n[", mealRecord, ",", "]", `"image":"uri"`},
	{"text-indented", inText, "[\n", "  {\n    \"id\": %d,\n    \"name\": \"Big Mac\",\n    \"sold\": true\n  }", ",\n", "\n]", `"id":"integer"`},
	{"text-small-objects", inText, `[`, `{"x":%d,"y":1}`, ",", `]`, `"x":"integer"`},
	{"text-numbers", inText, `[`, `%d`, ",", `]`, `["integer"]`},
	{"text-nested", inText, `[`, nestedRecord, ",", `]`, `"child":["integer"]`},
	{"text-lines", inText, "", mealRecord, "\n", "", `"image":"uri"`},
	{"text-in-prose", inText, "Here they are:\n```json\n[", mealRecord, ",\n", "]\n```\nEnjoy.", `"image":"uri"`},
	{"text-and-structured", inBoth, `{"meals":[`, mealRecord, ",", `]}`, `"image":"uri"`},
	{"toon", inText, "[9]{name,kcal,fat}:\n", "  " + mealRow, "\n", "", `"fat":"number"`},
	{"csv", inText, "name,kcal,fat\n", mealRow, "\n", "", `"fat":"number"`},
	{"markdown", inText, "| name | kcal | fat |\n|---|---|---|\n", "| Big Mac | %d | 24.5 |", "\n", "", `"fat":"number"`},
	{"prose", inText, "", "Line %d of a long page, which cites [1] and says \"no more\".", "\n", "", `"text":"string"`},
	{"chinese-prose", inText, "", "第 %d 段：麦辣鸡腿汉堡套餐，含中薯条和中杯可乐。", "\n", "", `"text":"string"`},
	{"image", inBlocks, `{"type":"image","mimeType":"image/png","data":"`, "iVBORw0KGgoAAAANSUhEUgAA", "", `"}`, `"data":"string"`},
	{"resource", inBlocks, `{"type":"resource","resource":{"uri":"file:///meals","text":"[`, `{\"x\":%d,\"name\":\"Big Mac\"}`, ",", `]"}}`, `"x":"integer"`},
	{"blocks", inBlocks, "", `{"type":"text","text":"{\"id\":%d,\"name\":\"麦辣鸡腿汉堡套餐\",\"price\":24.5}"}`, ",", "", `"price":"number"`},
}

// result is of about so many bytes.
func (f replyForm) result(size int) string {
	build := func(size int) string { return f.wrap(f.open + shapetest.Repeated(size, f.item, f.separator) + f.shut) }
	const trial = 1 << 20
	return build(size * trial / len(build(trial)))
}
