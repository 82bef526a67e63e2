package cli_test

import (
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
)

// TestLiveScripts gives each transcript in testdata/live a fake McDonald's of its
// own. "reprice CODE FEN" changes a price there, and "uncalled" requires that
// nothing has called it since the last "uncalled" or "! uncalled".
func TestLiveScripts(t *testing.T) {
	type fakeKey struct{}
	type fake struct {
		*mcdtest.Server
		seen int
	}
	runScripts(t, "live", func(env *testscript.Env) {
		f := &fake{Server: mcdtest.New(mcdtest.Sample())}
		server := httptest.NewServer(f)
		env.Defer(server.Close)
		env.Values[fakeKey{}] = f
		env.Vars = append(env.Vars, "MCD_MCP_URL="+server.URL, "MCD_MCP_TOKEN="+mcdtest.Token, "XDG_DATA_HOME="+env.WorkDir)
	}, scriptCommands{
		"reprice": func(ts *testscript.TestScript, _ bool, args []string) {
			price, err := strconv.Atoi(args[1])
			ts.Check(err)
			ts.Value(fakeKey{}).(*fake).Edit(func(w *mcdtest.World) { w.Stores[0].Product(args[0]).Price = price })
		},
		"uncalled": func(ts *testscript.TestScript, called bool, _ []string) {
			f := ts.Value(fakeKey{}).(*fake)
			calls := f.Calls()[f.seen:]
			if f.seen += len(calls); (len(calls) > 0) != called {
				ts.Fatalf("calls: %v", calls)
			}
		},
	})
}
