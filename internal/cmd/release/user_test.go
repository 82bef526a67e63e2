package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// A user runs an installed program outside the checkout, with an empty home and no settings.
type user struct {
	*testing.T
	program, dir, home string
}

func newUser(t *testing.T, program, dir string) user { return user{t, program, dir, t.TempDir()} }

func (u user) command(args ...string) *exec.Cmd {
	cmd := exec.Command(u.program, args...)
	cmd.Dir, cmd.Stderr = u.dir, u.Output()
	cmd.Env = []string{"FAIRTABLE_ADDR=127.0.0.1:0"} // the usual port may be taken
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		cmd.Env = append(cmd.Env, name+"="+u.home)
	}
	cmd.Env = append(cmd.Env, "TMPDIR="+u.TempDir())
	return cmd
}

func (u user) run(args ...string) []byte {
	out, err := u.command(args...).Output()
	if err != nil || len(out) == 0 {
		u.Fatalf("fairtable %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// triesEverythingEmbedded asks for the version, a duel, the skills and the web app.
func (u user) triesEverythingEmbedded(wantVersion string) {
	var build struct{ Version string }
	check(u.T, json.Unmarshal(u.run("--version", "--json"), &build))
	if u.Log(build.Version); !regexp.MustCompile(`^` + wantVersion + `$`).MatchString(build.Version) {
		u.Errorf("the version is %q, want %s", build.Version, wantVersion)
	}

	var duel struct{ Entries []struct{ Eligible bool } }
	check(u.T, json.Unmarshal(u.run("duel", "--people", "2", "--budget", "60", "--seed", "42", "--json"), &duel))
	if len(duel.Entries) < 2 || !duel.Entries[0].Eligible {
		u.Errorf("the duel's entries are %v", duel.Entries)
	}

	skills := u.TempDir()
	u.run("skill", "install", "--dir", skills)
	if got := read(u.T, skills, "fairtable-order", "SKILL.md"); !strings.Contains(got, "name: fairtable-order") {
		u.Errorf("the skill is %.80q", got)
	}
	u.browses("serve")
}

// browses starts a server, and fetches the web app's page and the script that it loads.
func (u user) browses(args ...string) {
	cmd := u.command(args...)
	out, err := cmd.StdoutPipe()
	check(u.T, err)
	check(u.T, cmd.Start())
	defer func() {
		interruptible := cmd.Process.Signal(os.Interrupt) == nil
		if !interruptible { // as on Windows
			_ = cmd.Process.Kill()
		}
		if err := cmd.Wait(); err != nil && interruptible {
			u.Errorf("the server ended with %v", err)
		}
	}()
	url := ""
	for lines := bufio.NewScanner(out); url == "" && lines.Scan(); {
		url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text())
	}
	page := u.fetch(url+"/", "text/html")
	script := regexp.MustCompile(`<script[^>]* src="(/[^"]+)"`).FindStringSubmatch(page)
	if script == nil || !strings.Contains(u.fetch(url+script[1], "text/javascript"), "/api/v1") {
		u.Errorf("the page does not load the app:\n%s", page)
	}
}

func (u user) fetch(url, wantType string) string {
	reply, err := http.Get(url)
	check(u.T, err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK || !strings.HasPrefix(reply.Header.Get("Content-Type"), wantType) {
		u.Fatalf("%s: %s, %s, %v", url, reply.Status, reply.Header.Get("Content-Type"), err)
	}
	return string(body)
}
