package shape_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
)

// The baseline is recorded from the fake, through the example configuration.
func TestTheBaselineDescribesTheFake(t *testing.T) {
	args := []string{"shape", "check", "mcdonalds.scenario.json", "--baseline", "mcdonalds.json", "--mcp-config", "mcp.json", "--server", "mcdonalds"}
	if os.Getenv("FAIRTABLE_UPDATE") != "" {
		args = append(args, "--update")
	}
	env := map[string]string{"MCD_MCP_URL": mcdtest.Start(t).URL, "MCD_MCP_TOKEN": mcdtest.Token}
	var out bytes.Buffer
	if cli.Run(t.Context(), args, cli.Env{Stdout: &out, Stderr: &out, Getenv: func(name string) string { return env[name] }}) != 0 {
		t.Errorf("%s\nTo accept this: FAIRTABLE_UPDATE=1 go test ./examples/shape", &out)
	}
}
