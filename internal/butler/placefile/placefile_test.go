package placefile_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/lang"
)

const plain = "name,lat,lon,price,cuisine,opening_hours\n椒盐月亮,23.131,113.321,68.5,川菜,09:00-22:00\n"

func read(t testing.TB, text string) (*place.Set, string) {
	t.Helper()
	set, notes, err := placefile.Read([]byte(text), placefile.Options{Name: "test"})
	if err != nil {
		t.Fatalf("%v in %.100q", err, text)
	}
	return set, lang.List(notes...).EN
}

func workbook(rows ...[]any) string {
	var cells, out bytes.Buffer
	for _, row := range rows {
		cells.WriteString("<row>")
		for _, cell := range row {
			if text, ok := cell.(string); ok {
				fmt.Fprintf(&cells, `<c t="inlineStr"><is><t>%s</t></is></c>`, text)
			} else {
				fmt.Fprintf(&cells, "<c><v>%v</v></c>", cell)
			}
		}
		cells.WriteString("</row>")
	}
	z := zip.NewWriter(&out)
	for name, content := range map[string]string{
		"xl/workbook.xml":            `<workbook xmlns:r="r"><sheets><sheet name="A" r:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Type="worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/worksheets/sheet1.xml":   "<worksheet><sheetData>" + cells.String() + "</sheetData></worksheet>",
	} {
		w, _ := z.Create(name)
		_, _ = w.Write([]byte(content))
	}
	_ = z.Close()
	return out.String()
}

func TestATableReadsTheSameHoweverItIsSaved(t *testing.T) {
	want, _ := read(t, plain)
	if p := want.Places[0]; *p.Price != 6850 || p.At != (place.Point{Lat: 23.131, Lon: 113.321}) || p.Serves("sichuan") != place.Yes || !p.Hours.Known() {
		t.Fatalf("got %+v", p)
	}
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String("附近的店\r\n\r\n序号,店名,人均（元）,经度,纬度,类别,营业时间\r\n1,椒盐月亮,68.5元/人,113.321,23.131,川菜,09:00-22:00\r\n")
	for _, text := range []string{
		gbk,
		plain + "合计,230,1130,68.5\n",
		"\uFEFFName;Latitude;Longitude;Price;Cuisine;Opening Hours\n椒盐月亮;23,131;113,321;¥68,50;川菜;09:00-22:00\n;;;;;\n",
		"名称\t经纬度\t人均\t菜系\t开门时间\t关门时间\n椒盐月亮\t113.321,23.131\t50-68.5\t川菜\t09:00\t22:00\n",
		"name,lat,lng,price_fen,category,hours\n椒盐月亮,23°7'51.6\"N,113.321°E,6850,川菜,09:00-22:00\n",
		"name;lat;lon;price;cuisine;hours\n椒盐月亮;23,131;113,321;68。5;川菜;09:00-22:00\n来源：大众点评，2026\n",
		workbook([]any{"店名", "纬度", "经度", "人均", "菜系", "开门", "关门"}, []any{"椒盐月亮", 23.131, 113.321, 68.5, "川菜", 0.375, 22.0 / 24}),
	} {
		got, notes := read(t, text)
		if diff := cmp.Diff(want, got, cmp.Comparer(func(p, q place.Point) bool { return p.Metres(q) < 0.01 })); diff != "" || notes != "" && !strings.Contains(notes, "total") {
			t.Errorf("%.80q: %s %s", text, notes, diff)
		}
	}
}

func TestUnitsAndTimesAsSpreadsheetsHaveThem(t *testing.T) {
	set, notes := read(t, "name,lat,lon,price ($),游玩时长（小时）,queue,opens,closes\nA,1,1,12,2,0:30,9:00,1900/1/1 2:00\n")
	if p := set.Places[0]; p.Price != nil || !strings.Contains(notes, `line 2 "12$"`) || *p.VisitMinutes != 120 || *p.QueueMinutes != 30 || !p.Hours.Known() {
		t.Errorf("got %+v; %s", p, notes)
	}
}

func TestRatingsAreBroughtToFive(t *testing.T) {
	for column, want := range map[string]string{
		"rating|4.3|2":                "[4.3 2]",
		"rating (1/2/3/4/5)|4.3|2":    "[4.3 2]",
		"评分(2026/10)|4.3|2":           "[4.3 2]",
		"rating (out of 5)|4.3|2":     "[4.3 2]",
		"rating (out of 10)|8.6|4":    "[4.3 2]",
		"Rating out of 10|8.6|4":      "[4.3 2]",
		"rating/10|8.6|4":             "[4.3 2]",
		"rating (1-10)|8.6|4":         "[4.3 2]",
		"评分(10分制)|8.6|4":              "[4.3 2]",
		"评分（满分10分）|8.6分|4":            "[4.3 2]",
		"评分（百分制）|86|40":               "[4.3 2]",
		"rating (%)|86|40":            "[4.3 2]",
		"rating|8.6/10|40%":           "[4.3 2]",
		"rating (out of 10)|4.3/5|11": "[4.3 unknown]",
		"rating|8.6|4":                "[unknown unknown]",
		"rating|4.3|2|43":             "[4.3 2 unknown]",
	} {
		cells := strings.Split(column, "|")
		lines := []string{"name,lat,lon," + cells[0]}
		for i, cell := range cells[1:] {
			lines = append(lines, fmt.Sprintf("P%d,1,1,%s", i, cell))
		}
		set, notes := read(t, strings.Join(lines, "\n"))
		var got []any
		for _, p := range set.Places {
			if got = append(got, "unknown"); p.Rating != nil {
				got[len(got)-1] = *p.Rating
			}
		}
		if fmt.Sprint(got) != want || strings.Contains(want, "unknown") != strings.Contains(notes, "unknown") {
			t.Errorf("%s: got %v, %q", column, got, notes)
		}
	}
}

func TestAHeaderThatChangesTheMeaningIsHeeded(t *testing.T) {
	set, notes := read(t, "name,lat,lon,Price (for two),spice (1-5),排队时间/分钟\nA,1,1,200,3,20\n")
	if p := set.Places[0]; p.Price != nil || p.Hottest != nil || *p.QueueMinutes != 20 || strings.Count(notes, "not understood") != 2 {
		t.Errorf("got %+v; %s", p, notes)
	}
	set, _ = read(t, "name,lat,lon,price,辣度（0-3）\nA,1,1,CN¥68.00,2\n")
	if p := set.Places[0]; *p.Price != 6800 || *p.Hottest != 2 {
		t.Errorf("got %+v", p)
	}
}

func TestAHeaderIsNotTakenForMoreThanItSays(t *testing.T) {
	for columns, want := range map[string]string{
		"price_min,spice_min\nA,1,1,30,1":   `[null,null,null]`,
		"price for two,人均（元）\nA,1,1,140,70": `[7000,null,null]`,
		"辣度(0/1/2/3)\nA,1,1,2":              `[null,2,2]`,
		"spice (0-2)\nA,1,1,0":              `[null,null,null]`,
	} {
		set, _ := read(t, "name,lat,lon,"+columns)
		p := set.Places[0]
		if got, _ := json.Marshal([]any{p.Price, p.Mildest, p.Hottest}); string(got) != want {
			t.Errorf("%q: the price and the spice are %s, want %s", columns, got, want)
		}
	}
}

func TestPlacesInAFence(t *testing.T) {
	want, _ := read(t, overpass)
	if got, _ := read(t, "\uFEFF```json\n"+overpass+"\n```\n"); len(got.Places) != len(want.Places) {
		t.Errorf("got %+v", got)
	}
}

func TestTheDatumIsConvertedOnce(t *testing.T) {
	want := place.Point{Lat: 22.543847, Lon: 113.912316}
	for text, option := range map[string]place.Datum{
		"name,lat,lon\nA,22.540796,113.917176":                                        place.GCJ02,
		"name,纬度(GCJ-02),经度(GCJ-02)\nA,22.540796,113.917176":                          "",
		"name,高德坐标\nA,\"113.917176,22.540796\"":                                       "",
		"name,lat,lon,坐标系\nA,22.540796,113.917176,高德":                                 place.BD09,
		"name,bd_lat,bd_lng,wgs84_lat,wgs84_lng\nA,22.55,113.92,22.543847,113.912316": place.BD09,
	} {
		set, _, err := placefile.Read([]byte(text), placefile.Options{Datum: option})
		if err != nil {
			t.Fatal(err)
		}
		stored, _ := placefile.Encode(set)
		if again, _ := read(t, string(stored)); again.Places[0].At.Metres(want) > 1 {
			t.Errorf("%q: got %v", text, again.Places[0].At)
		}
		if _, _, err := placefile.Read(stored, placefile.Options{Datum: place.GCJ02}); err == nil {
			t.Error("stored places were converted again")
		}
	}
}

func TestFactsAreKnownOnlyWhereStated(t *testing.T) {
	set, notes := read(t, `name,lat,lon,price,tags,是否清真,peanut_free,不含,过敏原,辣度,排队
A,1,1,0,安静、无包间、无障碍,是,yes,海鲜;牛奶,,不辣-中辣,10-20分钟
B,1,1,about fifty,no parking,否,no,虾,虾,,
C,1,1,暂无,,,,,,,
C,1,1,暂无,,,,,,,
D,,,,,,,,,,
`)
	for i, want := range []string{
		`"mildest":0,"hottest":2,"diets":{"halal":true},"without":{"dairy":true,"peanut":true,"pork":true,"seafood":true},` +
			`"facilities":{"private_room":false,"wheelchair":true},"atmosphere":"quiet","queue_minutes":20}`,
		`"diets":{"halal":false},"without":{"peanut":false,"seafood":false},"facilities":{"parking":false}}`,
		`}`,
	} {
		data, _ := json.Marshal(set.Places[i])
		if _, got, _ := strings.Cut(string(data), `"restaurant"`); strings.TrimPrefix(got, ",") != want {
			t.Errorf("place %d: got %s, want %s", i, got, want)
		}
	}
	for _, want := range []string{`price of 0 taken as unknown: line 2`, `line 3 "about fifty"`, `line 3 "虾"`, "repeat: line 5", "no lat and lon: line 6"} {
		if !strings.Contains(notes, want) || len(set.Places) != 3 {
			t.Errorf("%d places, and no %q in %q", len(set.Places), want, notes)
		}
	}
}

const overpass = `{"osm3s":{"timestamp_osm_base":"2026-09-12T13:31:06Z"},"elements":[
{"type":"node","id":1,"lat":23,"lon":113,"tags":{"amenity":"restaurant","name":"A","cuisine":"noodle","diet:vegan":"only","diet:halal":"no","wheelchair":"limited"}},
{"type":"way","id":1,"center":{"lat":23.1,"lon":113.1},"tags":{"leisure":"park","name:en":"B","fee":"no"}},
{"type":"way","id":2,"nodes":[1,2],"tags":{"tourism":"museum","name":"C","opening_hours":"sunrise-sunset"}},
{"type":"node","id":2,"lat":24,"lon":114},
{"type":"node","id":3,"lat":23,"lon":113,"tags":{"amenity":"cafe"}},
{"type":"node","id":4,"lat":23,"lon":113,"tags":{"amenity":"bank","name":"D"}},
{"type":"relation","id":5,"tags":{"amenity":"cafe","name":"E"}}]}`

func TestOverpass(t *testing.T) {
	set, notes := read(t, overpass)
	var got []string
	for _, p := range set.Places {
		got = append(got, fmt.Sprint(p.ID, " ", p.Name, " ", p.At.Lat, p.Price, p.Cuisines, p.Activities, p.Diets, p.Facilities))
	}
	want := []string{
		"node/1 A 23 <nil> [noodles] [] map[halal:false vegan:true vegetarian:true] map[]", "way/1 B 23.1 ¥0 [] [park] map[] map[]", "way/2 C 23.5 <nil> [] [exhibition] map[] map[]",
	}
	if diff := cmp.Diff(want, got); diff != "" || set.AsOf != "2026-09-12" || !strings.Contains(set.Label().EN, "© OpenStreetMap contributors") {
		t.Error(diff, set.AsOf, set.Label())
	}
	for _, element := range []string{"way/2", "node/3", "node/4", "relation/5"} {
		if !strings.Contains(notes, element) {
			t.Errorf("no word of %s in %q", element, notes)
		}
	}
}

var refused = map[string]string{
	"":                                    "no header row",
	"name,price\nA,5":                     "no lat and lon",
	"name,lat,lon\nA,113.3,23.1":          "line 2: a latitude of 113.3 is off the globe",
	"name,lat,lon\nA,north,NaN":           "line 2",
	"name,coords\nA,\"60.1,24.9\"":        "either order",
	"name,lat,lon,datum\nA,1,1,mercator":  "not a datum",
	"name,y,x\nA,23.1,113.3":              `columns not used: ["y" "x"]`,
	"<osm/>":                              "XML",
	`{"elements":[]}`:                     "no places",
	"{\"elements\":[\n{\"id\":":           "line 2",
	`{"elements":[{"lat":"x"}]}`:          "lat cannot be",
	`{"remark":"timed out"}`:              "incomplete",
	`{"hourly":{}}`:                       "neither",
	`{"format":"places/2","places":{}}`:   "places/1",
	`{"format":"places/1","places":[{}]}`: "places[0].id",
}

func TestBadFilesSayWhy(t *testing.T) {
	for text, want := range refused {
		if _, _, err := placefile.Read([]byte(text), placefile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestStoringLosesNothing(t *testing.T) {
	data, err := placefile.Encode(district.Set())
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := read(t, string(data)); !cmp.Equal(district.Set(), got) {
		t.Error(cmp.Diff(district.Set(), got))
	}
}

func TestMerge(t *testing.T) {
	old, _ := read(t, plain)
	dearer, _ := read(t, strings.Replace(plain, "68.5", "70", 1))
	osm, _ := read(t, overpass)
	set, err := placefile.Merge("all", []*place.Set{old, osm, dearer})
	if err != nil || len(set.Places) != 4 || *set.Places[0].Price != 7000 || set.Credit != osm.Credit {
		t.Errorf("got %+v, %v", set, err)
	}
	if _, err := placefile.Merge("all", []*place.Set{old, district.Set()}); err == nil {
		t.Error("fictional places lost their label")
	}
}

func TestEveryReferenceFileImports(t *testing.T) {
	sets := map[string]*place.Set{}
	total := map[string]int{}
	for _, name := range []string{
		"chinatravel/restaurants_beijing.csv", "chinatravel/restaurants_guangzhou.csv", "chinatravel/restaurants_shanghai.csv",
		"chinatravel/attractions_beijing.csv", "chinatravel/attractions_guangzhou.csv", "chinatravel/attractions_shanghai.csv",
		"original/shops_guangzhou_university_town.csv", "osm/helsinki_2019.json", "osm/shanghai_region_sample_2016.json", "recorded/overpass_shanghai_cafes_excerpt.json",
	} {
		var notes string
		if sets[name], notes = read(t, string(reference.Read(t, "butler/data/"+name))); strings.Contains(name, "restaurants") && strings.Contains(notes, "not understood") {
			t.Errorf("%s: %s", name, notes)
		}
		kind, _, _ := strings.Cut(name, "_")
		total[kind] += len(sets[name].Places)
	}
	if total["chinatravel/restaurants"] != 1421 || total["chinatravel/attractions"] != 1034 || total["original/shops"] != 30 || total["recorded/overpass"] != 5 {
		t.Error(total)
	}
	find := func(file, words string) place.Place {
		for _, p := range sets["chinatravel/"+file+".csv"].Places {
			if strings.Contains(p.Name, words) {
				return p
			}
		}
		t.Fatalf("no %s in %s", words, file)
		return place.Place{}
	}
	// The restaurant is in the tower, and the two files use different datums.
	if gap := find("attractions_shanghai", "东方明珠").At.Metres(find("restaurants_shanghai", "东方明珠").At); gap > 30 {
		t.Errorf("they are %.0f m apart", gap)
	}
	if museum := find("attractions_guangzhou", "广东省博物馆"); museum.Hours.Known() || museum.Kind != place.Sight || museum.Settings.Of("indoor") != place.Yes {
		t.Errorf("got %+v", museum)
	}
}

// Whatever is read can be stored and read again.
func FuzzRead(f *testing.F) {
	f.Add(plain)
	f.Add(overpass)
	for text := range refused {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		set, _, err := placefile.Read([]byte(text), placefile.Options{})
		if err != nil || !set.Storable() {
			return
		}
		data, err := placefile.Encode(set)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := read(t, string(data)); len(again.Places) != len(set.Places) {
			t.Errorf("%d places became %d", len(set.Places), len(again.Places))
		}
	})
}

func BenchmarkRead50000(b *testing.B) {
	table := []byte("name,lat,lon,price,cuisine,opening_hours\n")
	for i := range 50_000 {
		table = fmt.Appendf(table, "店%d,23.%05d,113.%05d,%d,川菜,%02d:00-%d:%02d\n", i, i, i*7%100_000, 20+i%200, i%12, 18+i%5, i%7*5)
	}
	set, _ := read(b, string(table))
	stored, _ := placefile.Encode(set)
	for name, data := range map[string][]byte{"table": table, "stored": stored} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(b, string(data))
			}
		})
	}
}
