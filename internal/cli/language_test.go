package cli

import (
	"io"
	"strings"
	"testing"
)

func TestTheSystemsLocaleHoldsUnlessAVariableNamesOne(t *testing.T) {
	for _, c := range []struct{ system, variable, want string }{
		{"zh-CN", "", "显示版本"},
		{"zh-CN", "en_GB.UTF-8", "print the version"},
		{"de-DE", "", "print the version"},
		{"en-US", "zh_TW", "显示版本"},
	} {
		var out strings.Builder
		env := map[string]string{"LANG": c.variable}
		Run(t.Context(), []string{"--help"}, Env{Stdout: &out, Stderr: io.Discard, Getenv: func(name string) string { return env[name] }, Locale: c.system})
		if !strings.Contains(out.String(), c.want) {
			t.Errorf("with %q and LANG=%s, the help lacks %q", c.system, c.variable, c.want)
		}
	}
}
