package server

import (
	"errors"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/store"
)

func TestDataDirectories(t *testing.T) {
	home, xdg := t.TempDir(), t.TempDir()
	for _, c := range []struct {
		system string
		env    map[string]string
		want   string
	}{
		{"linux", map[string]string{"HOME": home}, filepath.Join(home, ".local", "share")},
		{"linux", map[string]string{"HOME": home, "XDG_DATA_HOME": xdg}, xdg},
		{"linux", map[string]string{"HOME": home, "XDG_DATA_HOME": "relative"}, filepath.Join(home, ".local", "share")},
		{"linux", nil, ""},
		{"darwin", map[string]string{"HOME": home}, filepath.Join(home, "Library", "Application Support")},
		{"windows", map[string]string{"HOME": home, "LOCALAPPDATA": `C:\Local`, "APPDATA": `C:\Roaming`}, `C:\Local`},
	} {
		if got := dataDir(c.system, func(name string) string { return c.env[name] }); got != c.want {
			t.Errorf("%s with %v: got %q, want %q", c.system, c.env, got, c.want)
		}
	}
}

func TestOneServerHoldsADatabase(t *testing.T) {
	c := Config{DB: filepath.Join(t.TempDir(), "arena.db"), Games: games.Registry{}, Toolsets: []string{"unknown"}}
	if _, err := Open(t.Context(), c); err == nil {
		t.Fatal("an unknown toolset was accepted")
	}
	c.Toolsets = nil
	s, err := Open(t.Context(), c)
	if err != nil {
		t.Fatalf("a start that failed kept the database: %v", err)
	}
	if _, err := Open(t.Context(), c); !errors.Is(err, store.ErrInUse) {
		t.Errorf("a second server: %v", err)
	}
	health := func() int {
		w := httptest.NewRecorder()
		s.Handler().ServeHTTP(w, httptest.NewRequest("GET", "http://localhost/healthz", nil))
		return w.Code
	}
	if before, err, after := health(), s.Close(), health(); before != 200 || err != nil || after != 503 {
		t.Errorf("health is %d, and %d once the store is closed: %v", before, after, err)
	}
}
