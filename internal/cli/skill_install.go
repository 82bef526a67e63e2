package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/skill"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// How an installation ended.
const (
	skillsInstalled = "installed"
	skillsDryRun    = "dry-run"
	skillsConflict  = "conflict"
)

// An installation is what skill install did, or would do.
type installation struct {
	Status    string           `json:"status"`
	Folders   []*skillFolder   `json:"folders"`
	MCPConfig map[string]any   `json:"mcp_config"`
	MCPSetup  []skill.MCPSetup `json:"mcp_setup"`
	Notes     []lang.Text      `json:"notes"`
}

type skillInstallFlags struct {
	skillFlags
	dryRun, force bool
}

func (a *app) skillInstallCommand() *cobra.Command {
	var flags skillInstallFlags
	cmd := &cobra.Command{
		Use:   "install [SKILL...]",
		Short: a.tr("Put the skills where your clients look, and print the MCP configuration", "把技能装到客户端读取的位置，并输出 MCP 配置"),
		Long: a.tr("Put the skills where your clients look, and print the MCP configuration.\nThe skills are order, arena, shape and butler; the default is all.\nIf a different file is in the way, nothing is written and it exits 2.",
			"把技能装到客户端读取的位置，并输出 MCP 配置。\n技能有 order、arena、shape 和 butler，默认全部安装。\n如果已有内容不同的同名文件，则什么都不写，退出码为 2。"),
		Example: "  fairtable skill install\n  fairtable skill install order --client workbuddy\n" +
			"  fairtable skill install --client claude-code --scope project --dry-run\n  fairtable skill install --dir my-agent/skills",
		Args: arguments(0, -1),
		RunE: func(cmd *cobra.Command, names []string) error {
			done, err := a.installSkills(cmd.Context(), names, flags)
			if err != nil {
				return err
			}
			if err := a.answer(done, done.print); err != nil || done.Status != skillsConflict {
				return err
			}
			return errNo
		},
	}
	a.addSkillFlags(cmd, &flags.skillFlags)
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, a.tr("say what would be done, and write nothing", "只说明会做什么，不写任何文件"))
	cmd.Flags().BoolVar(&flags.force, "force", false, a.tr("replace a skill that differs, and keep the old file as SKILL.md.bak", "替换内容不同的技能，旧文件保留为 SKILL.md.bak"))
	return cmd
}

func (a *app) installSkills(ctx context.Context, names []string, flags skillInstallFlags) (*installation, error) {
	skills, err := skill.Choose(names)
	if err != nil {
		return nil, err
	}
	home, err := flags.home(a.Getenv)
	if err != nil {
		return nil, err
	}
	done := &installation{Status: skillsInstalled, MCPSetup: []skill.MCPSetup{}, Notes: []lang.Text{}}
	if flags.dir == "" && len(flags.clients) == 0 {
		if flags.clients = foundClients(home); len(flags.clients) == 0 {
			flags.clients = []skill.Client{skill.AnyClient}
			done.Notes = append(done.Notes, lang.T("No client was found, so this is the folder that many share. WorkBuddy and Claude Code have their own: name yours with --client.",
				"没有找到任何客户端，因此使用多数客户端共用的文件夹。WorkBuddy 和 Claude Code 有各自的文件夹，请用 --client 指定。"))
		}
	}
	if done.Folders, err = flags.folders(home, skills); err != nil {
		return nil, err
	}
	if err := done.describeMCP(home, flags.clients); err != nil {
		return nil, err
	}
	var copies []*skill.Copy
	for _, folder := range done.Folders {
		copies = append(copies, folder.Skills...)
	}
	switch {
	case !flags.force && countSkills(copies, skill.Differs) > 0:
		done.Status = skillsConflict
	case flags.dryRun:
		done.Status = skillsDryRun
	default:
		err = textfile.Together(func() error { return skill.Install(ctx, copies) })
	}
	return done, err
}

// describeMCP names the program by its full path, since desktop clients do not get the shell's PATH.
func (in *installation) describeMCP(home skill.Home, clients []skill.Client) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	switch onPath, err := exec.LookPath("fairtable"); {
	case err != nil:
		in.Notes = append(in.Notes, lang.T(`The skills run "fairtable", which is not on your PATH. Add %s to it, or put the program in a folder that is.`,
			"技能会运行 fairtable，但它不在 PATH 中。请把 %s 加入 PATH，或把程序放进 PATH 里的目录。", filepath.Dir(program)))
	case sameFile(onPath, program):
		program = onPath // a link there outlives an upgrade
	default:
		in.Notes = append(in.Notes, lang.T("The skills will run %s, which is not this program.", "技能将运行 %s，它不是当前这个程序。", onPath))
	}
	in.MCPConfig = skill.MCPConfig(program)
	for _, client := range clients {
		in.MCPSetup = append(in.MCPSetup, home.MCPSetup(client, program))
	}
	return nil
}

func (in *installation) print(p *term.Printer) {
	for _, folder := range in.Folders {
		if len(folder.Clients) == 0 {
			p.Line(lang.Same(folder.Dir))
		} else {
			p.Linef("%s (%s)", "%s（%s）", folder.Dir, strings.Join(folder.Clients, ", "))
		}
		var rows [][]any
		for _, c := range folder.Skills {
			rows = append(rows, []any{c.Skill, in.outcome(c)})
		}
		p.Table("ll", rows)
		p.Blank()
	}
	for _, note := range in.Notes {
		p.Wrap("! ", note)
	}
	switch in.Status {
	case skillsConflict:
		p.Wrap("", lang.T("Nothing was written. To replace the skills that differ, add --force: each old file is kept as SKILL.md.bak. Or name the other skills.",
			"没有写入任何文件。要替换内容不同的技能，请加 --force，旧文件会保留为 SKILL.md.bak；也可以只指定其他技能。"))
		return
	case skillsDryRun:
		p.Linef("This was a dry run: nothing was written.", "这是试运行，没有写入任何文件。")
	default:
		p.Linef("Start a new chat, or restart the client, to load the skills.", "新开一个对话或重启客户端，即可加载技能。")
	}
	in.printMCP(p)
}

func (in *installation) outcome(c *skill.Copy) lang.Text {
	switch written := in.Status == skillsInstalled; {
	case c.Found == skill.Current:
		return lang.T("already current", "已是最新")
	case c.Found == skill.Missing && written:
		return lang.T("installed", "已安装")
	case c.Found == skill.Missing:
		return lang.T("to be installed", "待安装")
	case in.Status == skillsConflict:
		return lang.T("differs: edited, or of another version", "内容不同：被修改过，或来自其他版本")
	case !written:
		return lang.T("to be replaced", "待替换")
	case c.Backup == "":
		return lang.T("replaced", "已替换")
	}
	return lang.T("replaced; the old file is %s", "已替换；旧文件为 %s", filepath.Base(c.Backup))
}

func (in *installation) printMCP(p *term.Printer) {
	p.Heading(lang.T("MCP configuration", "MCP 配置"))
	p.Wrap("", lang.T("An agent needs the MCP tools to play in the arena, or if it has no shell. Add them yourself: no client's settings were changed.",
		"智能体要在竞技场对战，或者没有命令行可用时，需要 MCP 工具。客户端的设置没有被改动，请自行添加。"))
	for _, setup := range in.MCPSetup {
		if setup.Command != "" {
			p.Linef("  %s: run  %s", "  %s：运行  %s", setup.Client, setup.Command)
		} else if setup.File != "" {
			p.Linef("  %s: merge the JSON below into %s", "  %s：把下面的 JSON 合并到 %s", setup.Client, setup.File)
		}
	}
	p.Blank()
	config, _ := strictjson.Encode(in.MCPConfig) // strings always encode
	printDrawing(p, lang.Same(string(config)))
}
