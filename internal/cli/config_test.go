package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func runIn(t *testing.T, env map[string]string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = Run(t.Context(), args, Env{Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs, Getenv: func(name string) string { return env[name] }})
	return code, out.String(), errs.String()
}

func writeTemp(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAConfigurationIsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "{\"format\": \"config/1\",\n\"places\": \"公司附近\",\n\"max-tokens\": 500,\n\"players\": {\"小模型\": {}}}"
	path := filepath.Join(t.TempDir(), "config.json")
	_, want, _ := runIn(t, nil, "config", "--json", "--config", writeTemp(t, path, clean))
	if !strings.Contains(want, "公司附近") || !strings.Contains(want, "小模型") {
		t.Fatal(want)
	}
	untidy := strings.NewReplacer("\n", "\r\n", "max-tokens", "Max_Tokens", "500", `"500"`).Replace(clean)
	for _, e := range []encoding.Encoding{
		unicode.UTF8BOM, simplifiedchinese.GBK, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		saved, _ := e.NewEncoder().String(untidy)
		if _, got, stderr := runIn(t, nil, "config", "--json", "--config", writeTemp(t, path, saved)); got != want {
			t.Errorf("%v: %s%s", e, got, stderr)
		}
	}
}

func TestEveryFlagOfServeIsASetting(t *testing.T) {
	env := map[string]string{"FAIRTABLE_MAX_BODY": "7", "FAIRTABLE_RATE": "8", "FAIRTABLE_JSON": "true"}
	a := &app{environment: func(name string) string { return env[name] }}
	if err := a.config.parse([]byte(`{"format": "config/1", "guests": false, "addr": "8123", "rate": "never read", "max-body": "nor this"}`)); err != nil {
		t.Fatal(err)
	}
	serve, _, _ := a.rootCommand().Find([]string{"serve"})
	later := serve.Flags().Int("added-later", 0, "")
	env["FAIRTABLE_ADDED_LATER"] = "9"
	if err := a.configure(serve); err != nil || *later != 9 || a.json || !serve.Flags().Changed("guests") || serve.Flag("addr").Value.String() != "8123" {
		t.Errorf("error %v; the new flag is %d, and --json is %v", err, *later, a.json)
	}
}

func TestNoSecretIsShown(t *testing.T) {
	for _, address := range []string{
		"postgres://ann:hunter2@db/x", "postgres://db/x?password=hunter2", "postgres://ann:1/hunter2@db/x", "postgres://ann:1?hunter2@db/x",
		"postgres://ann:1#hunter2@db/x", "postgres://db/x?password=a@hunter2", "host=db password=hunter2", "postgres://ann:%hunter2@db",
	} {
		env := map[string]string{"FAIRTABLE_DB": address, "OPENAI_BASE_URL": address, "OPENAI_API_KEY": "hunter2", "FAIRTABLE_OPERATOR_TOKEN": "hunter2"}
		code, stdout, stderr := runIn(t, env, "config", "--json")
		if code != 0 || strings.Contains(stdout+stderr, "hunter2") || strings.Count(stdout, `"environment"`) != len(env) {
			t.Errorf("%s: exit %d\n%s%s", address, code, stdout, stderr)
		}
	}
}

func FuzzConfigFile(f *testing.F) {
	f.Add(`{"format": "config/1", "db": "a.db", "toolsets": ["arena", 1, true], "lang": null,` + "\n" + `"players": {"a": {"tries": 2}}}`)
	f.Add(`{"format": "config/1", "serve": {"addr": []}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var c configFile
		if c.parse([]byte(text)) != nil {
			return
		}
		for _, s := range c.settings {
			if s.Line < 1 || s.Line > strings.Count(text, "\n")+1 || strings.ContainsAny(strings.Join(s.values, ""), "\n\x1b") {
				t.Errorf("accepted %+v", s)
			}
		}
	})
}
