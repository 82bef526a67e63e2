package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/skill"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) skillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skill",
		Short: a.tr("Teach an agent to use Fairtable: WorkBuddy, OpenClaw, Claude Code and others", "让智能体学会使用 Fairtable：WorkBuddy、OpenClaw、Claude Code 等"),
	}
	cmd.AddCommand(a.skillInstallCommand(), a.skillListCommand())
	return cmd
}

// skillFlags choose the folders that skills go in.
type skillFlags struct {
	clients []skill.Client
	project bool
	dir     string
}

func (a *app) addSkillFlags(cmd *cobra.Command, f *skillFlags) {
	flags := cmd.Flags()
	flags.Var(listFlag(&f.clients, "names", skill.FindClient), "client", a.tr("clients, as skill list names them (default: those found in your home)", "客户端，名称见 skill list（默认为主目录中找到的那些）"))
	flags.Var(valueFlag(&f.project, "user|project", isProjectScope), "scope", a.tr("for you everywhere (the default), or for the project in this folder", "user：对你全局生效（默认）；project：只对当前目录的项目生效"))
	flags.StringVar(&f.dir, "dir", "", a.tr("this `folder` of skills, instead of a client's", "使用这个技能`文件夹`，而不是某个客户端的"))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case flags.Changed("dir") && (flags.Changed("client") || flags.Changed("scope")):
			return lang.Errorf("--dir cannot go with --client or --scope, which choose a folder too", "--dir 不能与 --client 或 --scope 同用：它们也是在选择文件夹")
		case flags.Changed("dir") && strings.TrimSpace(f.dir) == "":
			return lang.Errorf("--dir is empty", "--dir 为空")
		case flags.Changed("client") && len(f.clients) == 0:
			return lang.Errorf("--client is empty", "--client 为空")
		}
		return nil
	}
}

func isProjectScope(s string) (bool, error) {
	if s = strings.ToLower(s); s != "user" && s != "project" {
		return false, lang.Errorf("%.40q is neither user nor project", "%.40q 既不是 user 也不是 project", s)
	}
	return s == "project", nil
}

// A skillFolder is a folder of skills, the clients that read it, and what it has of ours.
type skillFolder struct {
	Dir     string        `json:"dir"`
	Clients []string      `json:"clients"`
	Skills  []*skill.Copy `json:"skills"`
}

// folders has one for each different folder of the clients, or else that of --dir.
func (f skillFlags) folders(home skill.Home, skills []skill.Skill) ([]*skillFolder, error) {
	var folders []*skillFolder
	if f.dir != "" {
		dir, err := filepath.Abs(home.Expand(f.dir))
		if err != nil {
			return nil, err
		}
		folders = append(folders, &skillFolder{Dir: dir, Clients: []string{}})
	}
	for _, client := range f.clients {
		dir, err := f.dirOf(home, client)
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(folders, func(f *skillFolder) bool { return f.Dir == dir }); at < 0 {
			folders = append(folders, &skillFolder{Dir: dir, Clients: []string{client.ID}})
		} else if !slices.Contains(folders[at].Clients, client.ID) {
			folders[at].Clients = append(folders[at].Clients, client.ID)
		}
	}
	for _, folder := range folders {
		for _, s := range skills {
			found, err := skill.Inspect(folder.Dir, s)
			if err != nil {
				return nil, err
			}
			folder.Skills = append(folder.Skills, found)
		}
	}
	return folders, nil
}

func (f skillFlags) dirOf(home skill.Home, client skill.Client) (string, error) {
	if !f.project {
		return filepath.Abs(home.Skills(client))
	}
	here, err := os.Getwd()
	return client.ProjectSkills(here), err
}

// home is needed unless --dir says everything.
func (f skillFlags) home(getenv func(string) string) (skill.Home, error) {
	if f.dir != "" && !strings.HasPrefix(f.dir, "~") {
		return skill.Home{}, nil
	}
	return skill.FindHome(getenv)
}

func foundClients(home skill.Home) []skill.Client {
	return slices.DeleteFunc(slices.Clone(skill.Clients), func(c skill.Client) bool { return !home.Has(c) })
}

func (a *app) skillListCommand() *cobra.Command {
	var flags skillFlags
	cmd := &cobra.Command{
		Use:     "list",
		Example: "  fairtable skill list\n  fairtable skill list --scope project",
		Short:   a.tr("List the skills, the clients, and what is installed where", "列出技能、客户端，以及各处的安装情况"),
		Args:    arguments(0, 0),
		RunE:    func(*cobra.Command, []string) error { return a.listSkills(flags) },
	}
	a.addSkillFlags(cmd, &flags)
	return cmd
}

func (a *app) listSkills(flags skillFlags) error {
	skills, err := skill.All()
	if err != nil {
		return err
	}
	home, err := flags.home(a.Getenv)
	if err != nil {
		return err
	}
	found := []string{}
	if flags.dir == "" {
		if len(flags.clients) == 0 {
			flags.clients = skill.Clients
		}
		for _, client := range foundClients(home) {
			found = append(found, client.ID)
		}
	}
	folders, err := flags.folders(home, skills)
	if err != nil {
		return err
	}
	return a.answer(map[string]any{"skills": skills, "clients_found": found, "folders": folders}, func(p *term.Printer) {
		for _, s := range skills {
			p.Line(lang.Same(s.Name))
			p.Wrap("    ", lang.Same(s.Description))
		}
		rows := [][]any{{lang.T("Client", "客户端"), lang.T("Found", "已找到"), lang.T("Current", "已是最新"), lang.T("Different", "内容不同"), lang.T("Folder", "文件夹")}}
		for _, folder := range folders {
			var here lang.Text
			if slices.ContainsFunc(folder.Clients, func(id string) bool { return slices.Contains(found, id) }) {
				here = lang.T("yes", "是")
			}
			rows = append(rows, []any{strings.Join(folder.Clients, ", "), here, countSkills(folder.Skills, skill.Current), countSkills(folder.Skills, skill.Differs), folder.Dir})
		}
		p.Blank()
		p.Table("llrrl", rows)
	})
}

func countSkills(copies []*skill.Copy, state skill.State) (n int) {
	for _, c := range copies {
		if c.Found == state {
			n++
		}
	}
	return n
}
