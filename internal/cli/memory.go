package cli

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/lang"
)

// memoryCommands share a file, and whose memory in it is meant.
type memoryCommands struct {
	*app
	file   memoryFile
	friend string
}

func (a *app) memoryCommand() *cobra.Command {
	c := &memoryCommands{app: a}
	cmd := &cobra.Command{
		Use:   "memory",
		Short: a.tr("See and change what the butler remembers", "查看和修改管家的记忆"),
		Example: "  fairtable memory add " + c.exampleNeeds() + "\n  fairtable memory ate " + c.examplePlace() + " --rating 5\n" +
			"  fairtable memory consent Sam\n  fairtable memory add " + a.tr("vegetarian", "吃素") + " --for Sam",
		Args: arguments(0, 0),
		RunE: c.show,
	}
	a.memoryFlag(cmd.PersistentFlags(), &c.file)
	cmd.PersistentFlags().StringVar(&c.friend, "for", "", a.tr("a friend's `name`, to mean their memory", "朋友的`名字`，表示操作对方的记忆"))
	cmd.AddCommand(
		c.subcommand("show", "--for Sam", a.tr("Show all that is remembered", "显示全部记忆"), c.show),
		c.addCommand(),
		c.ateCommand(),
		c.changing("rate MEAL RATING", c.examplePlace()+" 4", a.tr("Rate a meal, named by its id or place, from 1 to 5", "给一餐打 1 到 5 分，用编号或店名指定"), rateMeal),
		c.changing("forget ID", "budget_max:50", a.tr("Forget one need or meal", "删除一个条件或一餐"), forget),
		c.changing("pause", "", a.tr("Stop using and adding to the memory", "暂停使用和新增记忆"), setPaused(true)),
		c.changing("resume", "", a.tr("Use it again", "恢复使用"), setPaused(false)),
		c.consentCommand(),
		c.subcommand("export", "> copy.json", a.tr("Print the memory as JSON", "以 JSON 输出记忆"), c.export),
		c.deleteCommand(),
	)
	return cmd
}

func (c *memoryCommands) exampleNeeds() string {
	return c.tr(`"allergic to peanuts, no cilantro"`, `"花生过敏，不吃香菜"`)
}

func (c *memoryCommands) examplePlace() string { return c.tr(`"Old Street Noodles"`, "老街面馆") }

// subcommand takes as many arguments as use names. example is what follows its name.
func (c *memoryCommands) subcommand(use, example, short string, run func(*cobra.Command, []string) error) *cobra.Command {
	count := strings.Count(use, " ")
	cmd := &cobra.Command{Use: use, Short: short, Args: arguments(count, count), RunE: run}
	cmd.Example = "  fairtable memory " + cmd.Name() + " " + example
	return cmd
}

func setPaused(paused bool) memoryChange {
	return func(_ context.Context, m *memory.Memory, _ []string) error {
		m.Paused = paused
		return nil
	}
}

func forget(_ context.Context, m *memory.Memory, args []string) error { return m.Forget(args[0]) }

// chosen is the memory that is meant.
func (c *memoryCommands) chosen(n *memory.Notebook) (*memory.Memory, error) {
	if c.friend == "" {
		return n.Own, nil
	}
	if m := n.Of(c.friend); m != nil {
		return m, nil
	}
	return nil, lang.Errorf(`nothing is kept of %.40q without their consent; once they agree, run "fairtable memory consent NAME"`,
		`未经 %.40q 同意，不会保存对方的任何信息；对方同意后请运行 "fairtable memory consent 名字"`, c.friend)
}

// open reads the notebook, and finds the memory that is meant.
func (c *memoryCommands) open() (*memory.Notebook, *memory.Memory, error) {
	n, err := c.readMemory(c.file)
	if err != nil {
		return nil, nil, err
	}
	m, err := c.chosen(n)
	return n, m, err
}

func (c *memoryCommands) show(*cobra.Command, []string) error {
	n, m, err := c.open()
	if err != nil {
		return err
	}
	d := &document.Document{Title: lang.T("Your memory", "你的记忆")}
	if m != n.Own {
		d.Title = lang.T("The memory of %s", "%s 的记忆", c.friend)
	}
	m.Describe(d)
	shown := struct {
		*memory.Memory
		Name    string   `json:"name,omitempty"`
		Friends []string `json:"friends,omitempty"`
	}{Memory: m}
	if m == n.Own {
		shown.Name, shown.Friends = n.Name, n.FriendNames()
	}
	if shown.Name != "" {
		d.Paragraph(lang.T("In group files you are %s.", "你在小组文件里的名字是 %s。", shown.Name))
	}
	if len(shown.Friends) > 0 {
		d.Paragraph(lang.T("Friends who agreed to be remembered (see --for): %s", "同意保存记忆的朋友（用 --for 查看）：%s", strings.Join(shown.Friends, ", ")))
	}
	return c.answer(shown, d.Print)
}

func (c *memoryCommands) export(*cobra.Command, []string) error {
	_, m, err := c.open()
	if err != nil {
		return err
	}
	return c.printJSON(m)
}

type memoryChange func(ctx context.Context, m *memory.Memory, args []string) error

// changing is a command that changes one memory, and then shows it.
func (c *memoryCommands) changing(use, example, short string, change memoryChange) *cobra.Command {
	return c.subcommand(use, example, short, func(cmd *cobra.Command, args []string) error {
		return c.changeAndShow(func(n *memory.Notebook) error {
			m, err := c.chosen(n)
			if err != nil {
				return err
			}
			return change(cmd.Context(), m, args)
		})
	})
}

func (c *memoryCommands) changeAndShow(change func(*memory.Notebook) error) error {
	if err := c.changeMemory(c.file, change); err != nil {
		return err
	}
	return c.show(nil, nil)
}

func (c *memoryCommands) addCommand() *cobra.Command {
	var text string
	short := c.tr("Keep standing needs, said in your own words; - reads standard input", "记下长期条件，用自己的话说即可；写 - 则从标准输入读取")
	cmd := c.changing("add TEXT", c.exampleNeeds(), short, func(_ context.Context, m *memory.Memory, _ []string) error { return c.addNeeds(m, text) })
	cmd.Args = arguments(1, -1)
	cmd.PreRunE = func(_ *cobra.Command, args []string) (err error) { // before the file is locked
		text, err = c.said(args)
		return err
	}
	return cmd
}

func (c *memoryCommands) addNeeds(m *memory.Memory, text string) error {
	read, err := reading.Read(text, reading.Context{})
	if err != nil {
		return err
	}
	skipped, err := m.Learn(read.Constraints)
	for _, note := range memory.NotKept(skipped, read.Unread) {
		c.warn(note)
	}
	if read.Ask != "" {
		c.warn(read.Question)
	}
	if err == nil && len(skipped) == len(read.Constraints) {
		return lang.Errorf("there is no standing need of one's own in that; nothing was changed", "这句话里没有本人的长期条件；记忆未改动")
	}
	return err
}

func (c *memoryCommands) ateCommand() *cobra.Command {
	var rating int
	var source *placeSource
	cmd := c.changing("ate PLACE", c.examplePlace()+" --rating 5", c.tr("Record a meal that you have just had", "记录刚吃过的一餐"), func(ctx context.Context, m *memory.Memory, args []string) error {
		if c.isAmapBySetting(*source) {
			source.from = ""
		}
		set, err := c.loadPlaces(ctx, source)
		if err != nil {
			return err
		}
		meal := memory.MealAt(memory.NewID(), memory.Named(args[0], set), time.Now().Truncate(time.Second))
		meal.Rating = rating
		return m.Record(meal)
	})
	cmd.Flags().Var(valueFlag(&rating, "1-5", parseRating), "rating", c.tr("from 1 (never again) to 5 (loved it)", "1（不想再去）到 5（很喜欢）"))
	source = c.placesFlags(cmd.Flags())
	return cmd
}

func parseRating(s string) (int, error) {
	rating, err := strconv.Atoi(s)
	if err != nil {
		return 0, lang.Errorf("%.40q is not a rating from 1 to 5", "%.40q 不是 1 到 5 的评分", s)
	}
	return rating, memory.CheckRating(rating)
}

func rateMeal(_ context.Context, m *memory.Memory, args []string) error {
	rating, err := parseRating(args[1])
	if err != nil {
		return err
	}
	return m.Rate(args[0], rating)
}

func (c *memoryCommands) consentCommand() *cobra.Command {
	var owner bool
	short := c.tr("Record that a friend has agreed to be remembered", "记下某位朋友已同意保存其记忆")
	cmd := c.subcommand("consent NAME", "Sam", short, func(_ *cobra.Command, args []string) error {
		c.friend = strings.TrimSpace(args[0])
		return c.changeAndShow(func(n *memory.Notebook) error { return n.Consent(c.friend, owner) })
	})
	cmd.Flags().BoolVar(&owner, "me", false, c.tr("this is your own name in group files", "这是你自己在小组文件里的名字"))
	return cmd
}

func (c *memoryCommands) deleteCommand() *cobra.Command {
	var sure, all bool
	short := c.tr("Delete the memory for good; a friend's takes their consent with it", "永久删除记忆；删除朋友的记忆会同时撤销其同意")
	cmd := c.subcommand("delete", "--for Sam --yes", short, func(*cobra.Command, []string) error {
		if !sure {
			return lang.Errorf(`this cannot be undone, so add --yes; "fairtable memory export" makes a copy`, `删除后无法恢复，请加上 --yes；"fairtable memory export" 可以先导出一份`)
		}
		return c.changeAndShow(func(n *memory.Notebook) error {
			_, err := c.chosen(n)
			if n.Delete(c.friend); all {
				n.Delete("")
				clear(n.Friends)
			}
			c.friend = ""
			return err
		})
	})
	cmd.Flags().BoolVar(&sure, "yes", false, c.tr("do it", "确认删除"))
	cmd.Flags().BoolVar(&all, "all", false, c.tr("your own and every friend's", "删除自己和所有朋友的记忆"))
	return cmd
}
