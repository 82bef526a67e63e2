package cli

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/mcd/nutrition"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

type menuImportFlags struct {
	out, aliases, name string
	cardFees           cardFeesFlag
}

func (a *app) menuImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE... --out MENU",
		Short: a.tr("Make a menu from saved replies of McDonald's MCP server", "用保存下来的麦当劳 MCP 响应生成菜单"),
		Long: a.tr(
			"Make a menu from one store's saved replies: query-meals, and any of query-meal-detail,\n"+
				"list-nutrition-foods, query-store-coupons and query-my-coupons. Give files or folders in any\n"+
				"order, as JSON or as the server's text. What they do not say is left out, never guessed.",
			"用一家门店的响应生成菜单：query-meals 必须有，query-meal-detail、list-nutrition-foods、\n"+
				"query-store-coupons 和 query-my-coupons 可选。文件或文件夹顺序不限，JSON 或服务器的原始文本均可。\n"+
				"响应里没有的信息一律不收录，绝不猜测。"),
		Example: "  fairtable menu import replies/ --out store.json\n" +
			"  fairtable menu import meals.json details/ nutrition.txt --aliases aliases.csv --out store.json",
		Args:        arguments(1, -1),
		Annotations: map[string]string{rereadsOutput: ""},
	}
	f := a.menuMakingFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error { return a.importMenu(paths, *f) }
	return cmd
}

func (a *app) menuMakingFlags(cmd *cobra.Command) *menuImportFlags {
	f, flags := &menuImportFlags{cardFees: cardFeesFlag{}}, cmd.Flags()
	outputFlag(flags, &f.out, "out", a.tr("write the menu to `file` (required)", "把菜单写入`文件`（必填）"))
	flags.StringVar(&f.aliases, "aliases", "", a.tr("a CSV `file` of further nutrition names, with the columns name and nutrition_name",
		"补充营养表别名的 CSV `文件`，两列分别是“菜单名称”和“营养表名称”"))
	flags.StringVar(&f.name, "name", "", a.tr("the menu's `name` in reports", "菜单在报告中的`名称`"))
	flags.Var(f.cardFees, "card-fee", a.tr("a card's fee, such as breakfast=9.9; may be repeated", "卡费，如 breakfast=9.9；可多次指定"))
	return f
}

func (a *app) mappingOptions(f menuImportFlags) (options mapping.Options, err error) {
	if f.out == "" {
		return options, lang.Errorf("name the file to write with --out, such as --out store.json", "请用 --out 指定要写入的文件，如 --out store.json")
	}
	if options.Name, options.CardFees = f.name, f.cardFees; f.aliases != "" {
		options.Aliases, err = load(a, f.aliases, nutrition.ParseAliases)
	}
	return options, err
}

func (a *app) warnOfNotes(notes []mapping.Note) {
	for _, note := range notes {
		if note.Source != "" {
			note.Message = lang.T("%s: %s", "%s：%s", note.Source, note.Message)
		}
		a.warn(note.Message)
	}
}

func (a *app) importMenu(paths []string, f menuImportFlags) error {
	options, err := a.mappingOptions(f)
	if err != nil {
		return err
	}
	inputs, err := a.readReplies(paths, f)
	if err != nil {
		return err
	}
	result, err := mapping.Build(inputs, options)
	a.warnOfNotes(result.Notes)
	if _, refused := errors.AsType[nutrition.AliasError](err); refused {
		return textfile.In(f.aliases, err)
	} else if err != nil {
		return err
	}
	if err := writeJSON(f.out, result.Menu); err != nil {
		return err
	}
	return a.reportImport(result, f.out)
}

// A madeMenu is the JSON answer of a command that wrote a menu.
type madeMenu struct {
	Out      string            `json:"out"`
	Origin   order.Origin      `json:"origin"`
	AsOf     order.Moment      `json:"as_of,omitzero"`
	Coverage mapping.Coverage  `json:"coverage"`
	Matches  map[string]string `json:"nutrition_rows"`
	Notes    []mapping.Note    `json:"notes"`
}

func describeMade(result mapping.Result, out string) madeMenu {
	return madeMenu{out, result.Menu.Origin, result.Menu.AsOf, mapping.Measure(result.Menu), result.Matches, append([]mapping.Note{}, result.Notes...)}
}

func (a *app) reportImport(result mapping.Result, out string) error {
	doc := describeMade(result, out)
	return a.answer(doc, func(p *term.Printer) {
		r := menuReport{p, result.Menu}
		r.title()
		r.coverage(doc.Coverage)
		r.advice(doc.Coverage)
		p.Blank()
		p.Linef("Wrote %[1]s. To see it all, with the codes of what is missing: fairtable menu show %[1]s",
			"已写入 %[1]s。查看完整菜单和所缺商品的编码：fairtable menu show %[1]s", out)
	})
}

// cardFeesFlag collects --card-fee CARD=YUAN.
type cardFeesFlag map[string]order.Fen

func (cardFeesFlag) Type() string { return "card=yuan" }

func (f cardFeesFlag) String() string {
	return strings.Join(slices.Sorted(maps.Keys(f)), ",")
}

func (f cardFeesFlag) Set(value string) error {
	card, amount, found := strings.Cut(strings.Replace(value, "＝", "=", 1), "=")
	if !found {
		return lang.Errorf("write the card and its fee, such as breakfast=9.9", "请写明卡和卡费，如 breakfast=9.9")
	}
	fee, err := order.ParseYuan(amount)
	if err != nil {
		return err
	}
	if fee < 0 {
		return lang.Errorf("a fee cannot be negative", "卡费不能为负")
	}
	f[strings.NewReplacer("早餐卡", reply.BreakfastCard, "麦金卡", reply.GoldCard).Replace(strings.ToLower(strings.TrimSpace(card)))] = fee
	return nil
}
