package skills_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/fairtable/fairtable/internal/embedded"
)

// eachSkill runs check on the front matter and body of every folder here.
func eachSkill(t *testing.T, check func(t *testing.T, name, front, body string)) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			text, err := embedded.Skills.ReadFile(entry.Name() + "/SKILL.md")
			if err != nil {
				t.Fatal(err)
			}
			rest, opened := strings.CutPrefix(strings.ReplaceAll(string(text), "\r\n", "\n"), "---\n")
			front, body, closed := strings.Cut(rest, "\n---\n")
			if !opened || !closed {
				t.Fatal("no front matter")
			}
			check(t, entry.Name(), front, body)
		})
	}
}

func TestSkillsKeepToTheFormat(t *testing.T) {
	eachSkill(t, func(t *testing.T, name, front, body string) {
		var f struct {
			Name, Description, License, Compatibility string
			Metadata                                  map[string]string
		}
		decoder := yaml.NewDecoder(strings.NewReader(front))
		decoder.KnownFields(true)
		if err := decoder.Decode(&f); err != nil {
			t.Fatal(err)
		}
		if f.Name != name || len(name) > 64 || !regexp.MustCompile(`^fairtable(-[a-z0-9]+)+$`).MatchString(name) {
			t.Errorf("name %q in the folder %q", f.Name, name)
		}
		// The format allows 1,024 characters; OpenClaw asks for one line of under 160.
		if n := utf8.RuneCountInString(f.Description); n >= 160 || strings.ContainsAny(f.Description, "\n<>") {
			t.Errorf("a description of %d characters: %q", n, f.Description)
		}
		if !strings.Contains(f.Description, "Use ") || !strings.ContainsFunc(f.Description, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("the description does not say when to use the skill, in both languages: %q", f.Description)
		}
		if n := utf8.RuneCountInString(f.Compatibility); n > 500 {
			t.Errorf("compatibility has %d characters", n)
		}
		// At three bytes a token, this is within the format's 5,000.
		if lines := strings.Count(body, "\n"); lines >= 500 || len(body) > 15000 {
			t.Errorf("a body of %d lines and %d bytes", lines, len(body))
		}
		if files, _ := filepath.Glob(filepath.Join(name, "*")); len(files) != 1 {
			t.Errorf("of %v, only SKILL.md would be installed", files)
		}
		anchors := strings.ToLower(strings.ReplaceAll(body, " ", "-"))
		for _, link := range regexp.MustCompile(`\]\((.*?)\)`).FindAllStringSubmatch(body, -1) {
			if heading, local := strings.CutPrefix(link[1], "#"); !local || !strings.Contains(anchors, "#-"+heading+"\n") {
				t.Errorf("the link %s leads to no heading of the skill", link[1])
			}
		}
	})
}
