package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/fairtable/fairtable/internal/store/storetest"
)

// A served is a fairtable serve process, with a data directory of its own.
type served struct {
	*exec.Cmd
	t      *testing.T
	stdout *bufio.Reader
	stderr strings.Builder
	at     struct {
		URL, MCP, DB string
		Guests       bool
		Token        string `json:"operator_token"`
		Link         string `json:"operator_link"`
	}
}

func startServe(t *testing.T, operator string, args ...string) *served {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent a signal")
	}
	s := &served{Cmd: exec.CommandContext(t.Context(), "fairtable", append([]string{"serve", "--addr", "127.0.0.1:0", "--lang", "en"}, args...)...), t: t}
	s.Env, s.Stderr = []string{"XDG_DATA_HOME=" + t.TempDir(), "FAIRTABLE_OPERATOR_TOKEN=" + operator, "GORACE=atexit_sleep_ms=0"}, &s.stderr
	out, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Wait() }) // the test's context has killed it, if it had not stopped
	s.stdout = bufio.NewReader(out)
	return s
}

func serveJSON(t *testing.T, operator string, args ...string) *served {
	t.Helper()
	s := startServe(t, operator, append(args, "--json", "--log-level", "debug")...)
	decoder := json.NewDecoder(s.stdout)
	if err := decoder.Decode(&s.at); err != nil {
		t.Fatal(err)
	}
	s.stdout = bufio.NewReader(io.MultiReader(decoder.Buffered(), s.stdout))
	return s
}

// stop requires a clean exit, and returns the rest of standard output.
func (s *served) stop(signal os.Signal) string {
	s.t.Helper()
	_ = s.Process.Signal(signal)
	rest, _ := io.ReadAll(s.stdout)
	if err := s.Wait(); err != nil {
		s.t.Errorf("%v\n%s", err, &s.stderr)
	}
	return strings.TrimSpace(string(rest))
}

func (s *served) want(token, path, body, want string) {
	s.t.Helper()
	if got := s.send(map[bool]string{true: "GET", false: "POST"}[body == ""], token, path, body); !strings.Contains(got, want) {
		s.t.Errorf("%s: got %.300s, want %s", path, got, want)
	}
}

// player runs a player command on the server's default database.
func (s *served) player(args ...string) (answer struct{ Token string }) {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), "fairtable", append([]string{"player", "--json"}, args...)...)
	cmd.Env = s.Env
	if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &answer) != nil {
		s.t.Fatalf("player %v: %s, %v", args, out, err)
	}
	return answer
}

func TestServeWithNoSetUp(t *testing.T) {
	t.Parallel()
	s := serveJSON(t, "", "--clock", "45")
	if filepath.Base(s.at.DB) != "fairtable.db" || !s.at.Guests || s.at.Link != s.at.URL+"/monitor/#token="+s.at.Token {
		t.Errorf("started as %+v", s.at)
	}
	s.want(s.at.Token, "/api/v1/me", "", `"operator"`)
	token := s.player("add", "ann").Token
	s.want(token, "/api/v1/queues/join", `{"game":"gomoku"}`, `"clock_ms":45000`)
	s.player("revoke", "ann")
	s.want(token, "/api/v1/me", "", "bad-token")

	rest, log := s.stop(syscall.SIGTERM), s.stderr.String()
	if rest != "" || !strings.Contains(log, "msg=request") || strings.Contains(log, s.at.Token) || strings.Contains(log, token) {
		t.Errorf("more on standard output: %q; the log: %s", rest, log)
	}
}

func TestServePrintsAFreshTokenOnce(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for range 2 {
		s := startServe(t, "")
		first, _ := s.stdout.ReadString('\n')
		url := regexp.MustCompile(`http://127\.0\.0\.1:[1-9]\d*`).FindString(first)
		s.at.URL = url
		s.want("", "/healthz", "", "ok")
		rest := s.stop(os.Interrupt)
		tokens := regexp.MustCompile(`ft_[a-z2-7]{26}`).FindAllString(rest+s.stderr.String(), -1)
		if len(tokens) != 1 || seen[tokens[0]] || !strings.Contains(rest, url+"/monitor/#token="+tokens[0]) {
			t.Fatalf("printed %s", rest)
		}
		seen[tokens[0]] = true
	}
}

func TestServeBehindAProxy(t *testing.T) {
	t.Parallel()
	const operator = "a-token-of-the-operators-own"
	s := serveJSON(t, operator, "--public-url", "https://arena.example.com/", "--toolsets", "stats")
	if s.at.Guests || s.at.MCP != "https://arena.example.com/mcp" || s.at.Token+s.at.Link != "" {
		t.Errorf("started as %+v", s.at)
	}
	s.want(operator, "/api/v1/me", "", `"operator"`)
	s.want("", "/api/v1/queues/join?as=eve", `{"game":"gomoku"}`, "token-needed")
	s.want("", "/mcp/tools", "", `get_leaderboard`)
	if s.stop(syscall.SIGTERM); strings.Contains(s.stderr.String(), operator) {
		t.Error("the token is in the log")
	}
}

func TestTheGuestsFlagDecides(t *testing.T) {
	t.Parallel()
	for flags, guests := range map[string]bool{"--guests=false": false, "--allow-host arena.lan": false, "--guests --public-url https://arena.example.com": true} {
		s := serveJSON(t, "", strings.Fields(flags)...)
		if s.stop(syscall.SIGTERM); s.at.Guests != guests {
			t.Errorf("%s: guests is %v", flags, s.at.Guests)
		}
	}
}

func TestASecondServerSaysWhatIsInUse(t *testing.T) {
	t.Parallel()
	s := serveJSON(t, "")
	for want, args := range map[string][]string{
		"is in use":           {"--addr", strings.TrimPrefix(s.at.URL, "http://")},
		"using this database": {"--db", s.at.DB},
	} {
		second := startServe(t, "", args...)
		out, _ := io.ReadAll(second.stdout)
		if second.Wait() == nil || len(out) > 0 || !strings.Contains(second.stderr.String(), want) {
			t.Errorf("%v: printed %q and %q", args, out, &second.stderr)
		}
	}
}

func TestNodesShareAnOperatorAndShowNoPassword(t *testing.T) {
	t.Parallel()
	url := storetest.StartPostgres(t).Database(t)
	const own = "a-token-of-the-operators-own"
	a, b := serveJSON(t, "", "--db", url), serveJSON(t, own, "--db", url)
	b.want(a.at.Token, "/api/v1/me", "", `"operator"`)
	a.want(own, "/api/v1/me", "", "bad-token")
	shown := fmt.Sprint(a.at, a.stop(syscall.SIGTERM), &a.stderr)
	b.want(a.at.Token, "/api/v1/me", "", "bad-token")

	for _, args := range [][]string{{"mcp", "--db", url}, {"mcp", "--db", url + "&connect_timeout=soon"}, {"serve", "--addr", "127.0.0.1:0", "--db", strings.Replace(url, "/test", "/none", 1)}} {
		cmd := exec.CommandContext(t.Context(), "fairtable", args...)
		cmd.Env = a.Env
		out, err := cmd.CombinedOutput()
		if shown = fmt.Sprint(shown, string(out)); (err == nil) != slices.Contains(args, url) {
			t.Errorf("%s: %v, %s", args[0], err, out)
		}
	}
	if strings.Contains(shown, storetest.Password) || !strings.HasPrefix(a.at.DB, "postgres://127.0.0.1") || !a.at.Guests {
		t.Errorf("shown: %s", shown)
	}
}
