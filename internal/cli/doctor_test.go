package cli

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
)

// diagnose requires the statuses of doctor's checks, in order, and that no secret is printed.
func diagnose(t *testing.T, env map[string]string, want string, args ...string) string {
	t.Helper()
	code, stdout, stderr := runIn(t, env, append([]string{"doctor", "--json"}, args...)...)
	var doc struct {
		OK     bool
		Checks []struct{ Check, Status, Advice string }
	}
	if err := json.Unmarshal([]byte(stdout), &doc); err != nil {
		t.Fatal(err, stdout, stderr)
	}
	var got []string
	for _, c := range doc.Checks {
		if c.Status != "not_set_up" {
			got = append(got, c.Check+":"+c.Status)
		}
		if (c.Advice == "") != (c.Status == "ok") {
			t.Errorf("%+v", c)
		}
	}
	if fails := strings.Contains(want, "failing"); strings.Join(got, " ") != want || doc.OK == fails || code != map[bool]int{true: 2}[fails] {
		t.Errorf("exit %d with %v, want %s\n%s", code, got, want, stdout)
	}
	for _, name := range secretVariables {
		if secret := env[name]; secret != "" && strings.Contains(stdout+stderr, secret) {
			t.Errorf("%s is in %s%s", name, stdout, stderr)
		}
	}
	return stdout
}

func TestDoctorCallsAndMakesNothingThatIsNotSetUp(t *testing.T) {
	home := t.TempDir()
	unwanted := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("called %s", r.URL) }))
	defer unwanted.Close()
	diagnose(t, map[string]string{"HOME": home, "MCD_MCP_URL": unwanted.URL, "AMAP_URL": unwanted.URL}, "")
	if made, _ := os.ReadDir(home); len(made) > 0 {
		t.Errorf("made %v", made)
	}
}

func TestDoctorTriesEveryService(t *testing.T) {
	dir := t.TempDir()
	shop := httptest.NewServer(mcdtest.New(mcdtest.Sample()))
	defer shop.Close()
	model := llmtest.Start(t, func(r llmtest.Request) llmtest.Answer {
		if r.Key != llmtest.Key {
			return llmtest.Answer{Status: http.StatusUnauthorized, Content: "bad key " + r.Key}
		}
		return llmtest.Say("{}")
	})
	env := map[string]string{
		"MCD_MCP_URL": shop.URL, "MCD_MCP_TOKEN": mcdtest.Token, "AMAP_URL": outsidetest.Amap(t).URL, "AMAP_KEY": outsidetest.AmapKey,
		"OPENAI_API_KEY": llmtest.Key,
		"FAIRTABLE_CONFIG": writeTemp(t, filepath.Join(dir, "config.json"), `{"format": "config/1", "db": "a.db", "places": "near.csv", "model": "llm:m",
			"OPENAI_BASE_URL": "`+model.URL+`", "players": {"other": {}}}`),
	}
	writeTemp(t, filepath.Join(dir, "near.csv"), "name,lat,lon\nCorner,23.1,113.3\n")
	runIn(t, env, "player", "add", "ann")
	diagnose(t, env, "config:ok database:ok mcdonalds:ok model:ok model:ok model:ok places:ok amap:ok")

	wrong := maps.Clone(env)
	wrong["MCD_MCP_TOKEN"], wrong["AMAP_KEY"], wrong["OPENAI_API_KEY"], wrong["FAIRTABLE_RATE"] = "wrong-token-0123456789", "wrong-amap-key", "sk-wrong-0123456789", "fast"
	writeTemp(t, filepath.Join(dir, "near.csv"), "name\nCorner\n")
	diagnose(t, wrong, "config:failing database:failing mcdonalds:failing model:failing model:failing model:failing places:failing amap:failing",
		"--db", writeTemp(t, filepath.Join(dir, "b.db"), strings.Repeat("not a database\n", 20)))
}

func TestDoctorSaysInChineseThatAServiceIsSilent(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer silent.Close()
	report := diagnose(t, map[string]string{"AMAP_URL": silent.URL, "AMAP_KEY": outsidetest.AmapKey}, "amap:failing", "--timeout", "50ms", "--lang", "zh")
	if !strings.Contains(report, "50ms 内没有应答") || strings.Contains(report, "deadline") {
		t.Error(report)
	}
}

func TestDoctorGivesUpOnASilentModel(t *testing.T) {
	silent := llmtest.Start(t, llmtest.InOrder(llmtest.Answer{Hang: true}))
	file := writeTemp(t, filepath.Join(t.TempDir(), "config.json"), `{"format": "config/1", "players": {"slow": {"url": "`+silent.URL+`"}}}`)
	if report := diagnose(t, nil, "config:ok model:failing", "--config", file, "--timeout", "50ms"); !strings.Contains(report, "no answer within 50ms") {
		t.Error(report)
	}
}
