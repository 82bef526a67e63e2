package skill

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// A Client is a program that reads skills. Its paths use slashes.
type Client struct {
	ID, Title string

	own      string // its folder in the user's home, which shows that it is installed
	variable string // moves that folder
	shared   bool   // it reads the user's skills from sharedFolder, not from its own
	project  string // the folder of a project that holds "skills"

	mcpFile    string // in its own folder, takes "mcpServers"
	mcpCommand string // adds a server; PROGRAM stands for this program
}

// sharedFolder is read by many clients, in a home and in a project alike.
const sharedFolder = ".agents"

// AnyClient stands for every client that reads the shared folder.
var AnyClient = Client{ID: "agents", Title: "Agent Skills", own: sharedFolder, project: sharedFolder}

// Clients are those whose folders we know. docs/skills.md says how we know each.
var Clients = []Client{
	{ID: "workbuddy", Title: "WorkBuddy", own: ".workbuddy", project: ".workbuddy", mcpFile: "mcp.json"},
	{ID: "workbuddy-ai", Title: "WorkBuddy AI", own: ".workbuddy-ai", project: ".workbuddy-ai", mcpFile: "mcp.json"},
	{ID: "openclaw", Title: "OpenClaw", own: ".openclaw", variable: "OPENCLAW_STATE_DIR", project: sharedFolder,
		mcpCommand: "openclaw mcp add fairtable --command PROGRAM --arg mcp"},
	{ID: "claude-code", Title: "Claude Code", own: ".claude", variable: "CLAUDE_CONFIG_DIR", project: ".claude",
		mcpCommand: "claude mcp add --scope user fairtable -- PROGRAM mcp"},
	{ID: "codex", Title: "Codex", own: ".codex", variable: "CODEX_HOME", shared: true, project: sharedFolder,
		mcpCommand: "codex mcp add fairtable -- PROGRAM mcp"},
	{ID: "cursor", Title: "Cursor", own: ".cursor", project: sharedFolder, mcpFile: "mcp.json"},
	{ID: "gemini-cli", Title: "Gemini CLI", own: ".gemini", project: ".gemini", mcpFile: "settings.json"},
	{ID: "copilot", Title: "GitHub Copilot", own: ".copilot", project: sharedFolder},
	{ID: "codebuddy", Title: "CodeBuddy", own: ".codebuddy", project: ".codebuddy"},
	{ID: "qwen-code", Title: "Qwen Code", own: ".qwen", project: ".qwen"},
	{ID: "trae", Title: "Trae", own: ".trae", project: ".trae"},
	{ID: "trae-cn", Title: "Trae CN", own: ".trae-cn", project: ".trae"},
	AnyClient,
}

// FindClient takes a client's id or its title, in any case.
func FindClient(name string) (Client, error) {
	var ids []string
	for _, c := range Clients {
		if strings.EqualFold(name, c.ID) || strings.EqualFold(name, c.Title) ||
			strings.EqualFold(name+"-code", c.ID) || strings.EqualFold(name+"-cli", c.ID) {
			return c, nil
		}
		ids = append(ids, c.ID)
	}
	return Client{}, lang.Errorf("there is no client %.40q%s", "没有名为 %.40q 的客户端%s", name, spell.Hint(name, ids))
}

// A Home is a user's home, and the variables that move clients out of it.
type Home struct {
	dir    string
	getenv func(string) string
}

// FindHome reads the environment through getenv alone.
func FindHome(getenv func(string) string) (Home, error) {
	dir := getenv("HOME")
	if runtime.GOOS == "windows" {
		dir = cmp.Or(getenv("USERPROFILE"), dir)
	}
	if !filepath.IsAbs(dir) {
		return Home{}, lang.Errorf("there is no home directory to look for clients in; give --dir FOLDER", "找不到主目录，无法查找客户端；请指定 --dir 文件夹")
	}
	return Home{dir, getenv}, nil
}

// Expand resolves a leading ~, which a shell leaves alone in --dir=~/x and in quotes.
func (h Home) Expand(path string) string {
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return filepath.Join(h.dir, path[1:])
	}
	return path
}

func (h Home) folder(c Client) string {
	if c.variable != "" && h.getenv(c.variable) != "" {
		return h.Expand(h.getenv(c.variable))
	}
	return filepath.Join(h.dir, c.own)
}

// Has reports whether the client has been run by this user.
func (h Home) Has(c Client) bool {
	info, err := os.Stat(h.folder(c))
	return err == nil && info.IsDir()
}

// Skills is where the client looks for the user's skills.
func (h Home) Skills(c Client) string {
	if c.shared {
		c = AnyClient
	}
	return filepath.Join(h.folder(c), "skills")
}

// ProjectSkills is where the client looks for the skills of the project in dir.
func (c Client) ProjectSkills(dir string) string { return filepath.Join(dir, c.project, "skills") }
