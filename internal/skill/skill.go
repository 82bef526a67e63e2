// Package skill installs Fairtable's Agent Skills where clients look for them.
package skill

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fairtable/fairtable/internal/embedded"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
	_ "github.com/fairtable/fairtable/skills" // sets embedded.Skills
)

const (
	fileName   = "SKILL.md"
	namePrefix = "fairtable-"
)

// A Skill is one SKILL.md, and what its front matter says.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	text        []byte
}

// All returns the skills that the program carries, by name.
func All() ([]Skill, error) {
	paths, err := fs.Glob(embedded.Skills, "*/"+fileName)
	if err != nil {
		return nil, err
	}
	all := make([]Skill, len(paths))
	for i, path := range paths {
		if all[i].text, err = embedded.Skills.ReadFile(path); err != nil {
			return nil, err
		}
		front, _, _ := bytes.Cut(unixLines(all[i].text), []byte("\n---\n"))
		if err := yaml.Unmarshal(front, &all[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return all, nil
}

// Choose returns the skills of those names, or all if there are none. A name may lack its "fairtable-".
func Choose(names []string) ([]Skill, error) {
	all, err := All()
	if err != nil || len(names) == 0 {
		return all, err
	}
	var known, wanted []string
	for _, s := range all {
		known = append(known, shortName(s.Name))
	}
	for _, name := range names {
		name = shortName(name)
		if !slices.Contains(known, name) {
			return nil, lang.Errorf("there is no skill %.40q%s", "没有名为 %.40q 的技能%s", name, spell.Hint(name, known))
		}
		wanted = append(wanted, name)
	}
	return slices.DeleteFunc(all, func(s Skill) bool { return !slices.Contains(wanted, shortName(s.Name)) }), nil
}

func shortName(name string) string { return strings.TrimPrefix(strings.ToLower(name), namePrefix) }

// unixLines undoes what git on Windows does to a text file.
func unixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
