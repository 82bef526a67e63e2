package wire

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

// A Target is a server to run or to call.
type Target struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"` // beside our own
	Dir     string            `json:"cwd"`
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers"`
}

// grace is how long a server may take to stop once it has been told to.
const grace = 2 * time.Second

// Cmd returns the target's program, which is interrupted when ctx ends.
func (t Target) Cmd(ctx context.Context, stderr io.Writer) *exec.Cmd {
	cmd := exec.CommandContext(ctx, t.Command, t.Args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = t.Dir, stderr, grace
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.Env = cmd.Environ()
	for name, value := range t.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// Address returns the target's URL. Its error does not repeat it, for it may hold a secret.
func (t Target) Address() (*url.URL, error) {
	u, err := url.Parse(t.URL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, lang.Errorf("the server's address must look like https://example.com/mcp", "服务地址应形如 https://example.com/mcp")
	}
	return u, nil
}

var (
	secretName = lazy.Regexp(`(?i)auth|token|key|secret|passw|cookie`)
	// AUTH_TYPE=password is no credential, and to mask it would rename a field.
	aboutSecret = lazy.Regexp(`(?i)(type|mode|method|file|path|url|izer)$`)
)

// Secrets lists the credentials that the server is given, in case it says one back.
// The longest come first, since one may be a part of another.
func (t Target) Secrets() (secrets []string) {
	const shortest = 8
	add := func(name, value string) {
		secret := value[strings.LastIndexByte(value, ' ')+1:] // less any "Bearer"
		if len(secret) >= shortest && secretName.MatchString(name) && !aboutSecret.MatchString(name) {
			secrets = append(secrets, secret)
		}
	}
	for _, settings := range []map[string]string{t.Env, t.Headers} {
		for name, value := range settings {
			add(name, value)
		}
	}
	for i, arg := range t.Args {
		if name, value, joined := strings.Cut(arg, "="); joined {
			add(name, value)
		} else if strings.HasPrefix(arg, "-") && i+1 < len(t.Args) && !strings.HasPrefix(t.Args[i+1], "-") {
			add(arg, t.Args[i+1])
		}
		if name, value, isHeader := strings.Cut(arg, ":"); isHeader && i > 0 && slices.Contains([]string{"--header", "-H"}, t.Args[i-1]) {
			add(name, value) // as a bridge such as mcp-remote takes it
		}
	}
	if u, err := t.Address(); err == nil {
		password, _ := u.User.Password()
		add("password", password)
		for name := range u.Query() {
			add(name, u.Query().Get(name))
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	return slices.Compact(secrets)
}
