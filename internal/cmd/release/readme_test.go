package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(?:sh|bash|shell)?\n(.*?)^```$|^```.*?^```$")
	comment   = regexp.MustCompile(`(^|\s)#.*`)
	ourName   = regexp.MustCompile(`^(go run \./cmd/|\./)?fairtable `)
	word      = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	// These are what runs this test, and what [TestInstall] does.
	aboutTheCheckout = regexp.MustCompile(`^(go test \./\.\.\.|go install \S+/cmd/fairtable(@latest)?|git clone \S+|cd fairtable)$`)
)

// runReadmes runs every command in the READMEs' shell blocks, from the unpacked archive.
func runReadmes(t *testing.T, program, dir string) {
	var seen []string
	for _, name := range []string{"README.md", "README.zh-CN.md"} {
		commands := commandsIn(read(t, dir, name))
		if len(commands) < 3 {
			t.Errorf("%s has only the commands %q", name, commands)
		}
		u := newUser(t, program, dir)
		for _, command := range commands {
			switch args := argumentsOf(command); {
			case slices.Contains(seen, command), aboutTheCheckout.MatchString(command):
			case len(args) == 0:
				t.Errorf("%s: no test runs %q", name, command)
			case args[0] == "serve":
				u.browses(args...)
			default:
				u.run(args...)
			}
			seen = append(seen, command)
		}
	}
}

// runExamples runs the manual's commands that read a file of the examples.
func runExamples(t *testing.T, program, dir string) {
	pages, _ := filepath.Glob(filepath.Join(dir, "docs", "*.md"))
	ran := 0
	for _, page := range pages {
		for _, command := range commandsIn(read(t, page)) {
			if args := argumentsOf(command); len(args) > 0 && strings.Contains(command, " examples/") {
				newUser(t, program, dir).run(args...)
				ran++
			}
		}
	}
	if ran < 2 {
		t.Errorf("only %d commands were found", ran)
	}
}

func commandsIn(markdown string) (commands []string) {
	for _, block := range codeBlock.FindAllStringSubmatch(markdown, -1) {
		for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", "")) {
			if command := strings.TrimSpace(comment.ReplaceAllString(line, "")); command != "" {
				commands = append(commands, command)
			}
		}
	}
	return commands
}

// argumentsOf is empty for another program's command.
func argumentsOf(command string) (args []string) {
	if name := ourName.FindString(command); name != "" {
		for _, w := range word.FindAllString(command[len(name):], -1) {
			args = append(args, strings.Trim(w, `"'`))
		}
	}
	return args
}
