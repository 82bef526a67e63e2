package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
)

// around is a point within so many degrees of the district's centre, either way.
func around(r *rand.Rand, degrees float64) place.Point {
	return place.Point{Lat: district.Centre.Lat + (2*r.Float64()-1)*degrees, Lon: district.Centre.Lon + (2*r.Float64()-1)*degrees}
}

// cityFile repeats the mock district's places over 30 km. Most lose their listed
// facts, so that their menus have to be read.
func cityFile(b *testing.B, places int) string {
	r, set := rand.New(rand.NewPCG(1, 1)), *district.Set()
	models := set.Places
	set.Places = nil
	for i := range places {
		p := models[r.IntN(len(models))]
		p.ID, p.Name, p.At, p.MaxParty = strconv.Itoa(i), p.Name+strconv.Itoa(i), around(r, 0.15), nil
		if p.Kind == place.Restaurant {
			p.Price, p.Dishes = new(place.Fen(2000+100*r.IntN(200))), slices.Concat(p.Dishes, models[r.IntN(len(models))].Dishes)
		}
		if i%10 > 0 {
			p.Without, p.Diets, p.Mildest, p.Hottest = nil, nil, nil, nil
		}
		set.Places = append(set.Places, p)
	}
	stored, err := placefile.Encode(&set)
	if err != nil {
		b.Fatal(err)
	}
	return save(b, b.TempDir(), "places.json", string(stored))
}

// groupFile may meet at any time in an evening. Its members have the musts in turn.
func groupFile(b *testing.B, members int, musts ...string) string {
	r := rand.New(rand.NewPCG(3, 3))
	wishes := []string{"sichuan", "cantonese", "japanese"}
	return save(b, b.TempDir(), "group.json", `{"when":"2026-10-17T17:00","until":"2026-10-17T22:00","timezone":"Asia/Shanghai","members":[`+
		filledTimes(members, func(i int) string {
			from := around(r, 0.03)
			return fmt.Sprintf(`{"name":"Member %d","from":{"lat":%f,"lon":%f},"must":[{"kind":"budget_max","value":%d},%s],"wish":[{"kind":"cuisine_like","value":%q}]}`,
				i, from.Lat, from.Lon, 90+i, musts[i%len(musts)], wishes[i%len(wishes)])
		}, ",")+`]}`)
}

// BenchmarkButlerGrowth goes from 5,000 places to 50,000, and from 10 members to 100.
// Finding nothing is timed apart, since the clash must then be found and named.
func BenchmarkButlerGrowth(b *testing.B) {
	must := func(kind, value string) string { return fmt.Sprintf(`{"kind":%q,"value":%q}`, kind, value) }
	fitting := []string{must("allergy", "peanut"), must("allergy", "seafood"), must("spice_max", "1"), must("avoid_ingredient", "cilantro"), must("leave_by", "21:30")}
	clashing := append(slices.Clone(fitting), must("cuisine_only", "sichuan"), must("cuisine_only", "japanese"))
	meet := func(members int, musts []string) []string {
		return []string{"meet", "decide", groupFile(b, members, musts...)}
	}
	from := fmt.Sprintf("--from=%f,%f", district.Centre.Lat, district.Centre.Lon)
	outing := []string{"weekend", from, "--no-weather", "--date=saturday", "--must=budget_max=200,allergy=peanut"}
	city := map[int]string{1: cityFile(b, 5000), 10: cityFile(b, 50_000)}
	overPlaces := func(args ...string) func(int) []string {
		return func(times int) []string { return slices.Concat(args, []string{"--places", city[times]}) }
	}
	overMembers := func(musts []string) func(int) []string {
		return func(times int) []string { return append(meet(10*times, musts), "--places", city[1]) }
	}
	for _, job := range []struct {
		name, want string
		args       func(times int) []string
	}{
		{"places/meet", "ok", overPlaces(meet(20, fitting)...)},
		{"places/meet-clash", "none", overPlaces(meet(20, clashing)...)},
		{"places/eat", "ok", overPlaces("eat", from, "--at=2026-10-17T12:00", "人均六十以内，花生过敏，想吃川菜")},
		{"places/weekend", "ok", overPlaces(append(outing, "--likes=exhibition")...)},
		{"places/weekend-clash", "none", overPlaces(append(outing, "--must=activity_like=cinema,arrive_from=14:00,leave_by=15:00")...)},
		{"members/meet", "ok", overMembers(fitting)},
		{"members/meet-clash", "none", overMembers(clashing)},
	} {
		b.Run(job.name, func(b *testing.B) {
			reportGrowth(b, func(times int) func() footprint {
				command := slices.Concat([]string{program(b), "--json"}, job.args(times), []string{"--memory=none"})
				return func() footprint {
					f, out := metered(b, nil, command...)
					var answer struct{ Status string }
					if json.Unmarshal(out, &answer) != nil || answer.Status != job.want {
						b.Fatalf("want the status %s in %.1000s", job.want, out)
					}
					return f
				}
			})
		})
	}
}
