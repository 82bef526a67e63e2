package skill

import (
	"path/filepath"
	"runtime"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
)

// MCPConfig is what most clients take to start program as an MCP server.
func MCPConfig(program string) map[string]any {
	server := struct {
		Command string   `json:"command"`
		Args    []string `json:"args"`
	}{program, []string{"mcp"}}
	return map[string]any{"mcpServers": map[string]any{"fairtable": server}}
}

// An MCPSetup says how one client is told of the server: by running Command, or
// by merging [MCPConfig] into File. With neither, it goes in the client's settings.
type MCPSetup struct {
	Client  string `json:"client"`
	Command string `json:"command,omitempty"`
	File    string `json:"file,omitempty"`
}

// MCPSetup changes nothing: a client's configuration holds secrets, and is the user's to edit.
func (h Home) MCPSetup(c Client, program string) MCPSetup {
	setup := MCPSetup{Client: c.ID, Command: strings.Replace(c.mcpCommand, "PROGRAM", quote(program, runtime.GOOS), 1)}
	if c.mcpFile != "" {
		setup.File = filepath.Join(h.folder(c), c.mcpFile)
	}
	return setup
}

var plainWord = lazy.Regexp(`^[\w./:-]+$`)

// quote makes a path one word of the system's shell.
func quote(path, system string) string {
	switch {
	case plainWord.MatchString(path):
		return path
	case system == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
