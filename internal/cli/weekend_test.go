package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
)

// runWeekend runs the command against a fake of Open-Meteo.
func runWeekend(t *testing.T, fake *outsidetest.Server, args ...string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	env := map[string]string{"OPEN_METEO_URL": fake.URL, "XDG_DATA_HOME": t.TempDir()}
	code = cli.Run(t.Context(), append([]string{"weekend"}, args...),
		cli.Env{Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs, Getenv: func(name string) string { return env[name] }})
	return out.String(), errs.String(), code
}

func TestWeekendPlansASentenceForThatPlaceAndDay(t *testing.T) {
	fake := outsidetest.OpenMeteo(t, outsidetest.Rainy)
	out, errs, code := runWeekend(t, fake, "周六下午两点到六点有空，带娃，下雨就只去室内，每人两百以内", "--from", "23.13,113.32", "--date", "2099-10-17", "--json")
	var result weekend.Result
	if err := json.Unmarshal([]byte(out), &result); err != nil || code != 0 || len(result.Routes) != 3 || result.Weather.Conservative {
		t.Fatal(err, code, errs, result.Headline)
	}
	for _, r := range result.Routes {
		if r.Cost.Head > 200_00 || r.When.Start.Hour() < 14 || r.When.End.Format(time.TimeOnly) > "18:00:00" {
			t.Error(r.Summary)
		}
		for _, s := range r.Stops {
			if s.Outdoors {
				t.Errorf("%s is in the rain", s.Title)
			}
		}
	}
	if asked := fake.Requests(); len(asked) != 1 || !strings.HasPrefix(asked[0].Get("latitude"), "23.13") || asked[0].Get("end_date") != "2099-10-17" {
		t.Error(asked)
	}
}

func TestWeekendSaysWhatWentWrong(t *testing.T) {
	for _, test := range []struct {
		args, want string
		reply      *outsidetest.Reply
		code, asks int
	}{
		{"--trace", "[audit]", nil, 0, 1},
		{"--lang zh", "保守方案", outsidetest.WeatherOverloaded, 0, -1},
		{"--no-weather", "Conservative plan", nil, 0, 0},
		{"--budget-each 20 --must activity_like=cinema", "The smallest concession", nil, 2, 1},
		{"--from Atlantis", "--from NAME", nil, 0, 0},
		{"--date 2020-01-04", "has passed", nil, 1, 0},
		{"--must peanut", "kind=value", nil, 1, 0},
		{"--likes musem", "musem", nil, 1, 0},
	} {
		fake := outsidetest.OpenMeteo(t, outsidetest.Fine)
		fake.Script(test.reply, test.reply, test.reply)
		out, errs, code := runWeekend(t, fake, strings.Fields("--date 2099-10-17 "+test.args)...)
		if code != test.code || !strings.Contains(out+errs, test.want) || test.asks >= 0 && len(fake.Requests()) != test.asks {
			t.Errorf("%s: exit %d after %d requests\n%s%s", test.args, code, len(fake.Requests()), out, errs)
		}
	}
}

func TestAModelGivesItsOpinionOfEachRouteAndIsToldNothingPrivate(t *testing.T) {
	var told string
	model := llmtest.Start(t, func(r llmtest.Request) llmtest.Answer {
		told = r.Last()
		return outsidetest.Opinions(r)
	})
	config := filepath.Join(t.TempDir(), "config.json")
	if err := os.WriteFile(config, fmt.Appendf(nil, `{"format": "config/1", "players": {"scripted": {"url": %q}}}`, model.URL), 0o600); err != nil {
		t.Fatal(err)
	}
	out, errs, code := runWeekend(t, outsidetest.OpenMeteo(t, outsidetest.Fine), "--config", config, "--model", "scripted", "--date", "2099-10-17",
		"--from", "23.1312,113.3213", "--budget-each", "777", "--wish", "budget_max=666", "--must", "allergy=peanut", "--likes", "exhibition")
	if code != 0 || strings.Count(out, "A model's opinion (a fair fit): Worth the walk") != 3 || !strings.Contains(out, "change no check") {
		t.Fatalf("exit %d\n%s%s", code, out, errs)
	}
	if !strings.Contains(told, "exhibition") || regexp.MustCompile(`777|666|peanut|23\.13`).MatchString(told) {
		t.Errorf("the model was told %s", told)
	}
}
