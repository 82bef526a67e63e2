package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/mcd/official"
	"github.com/fairtable/fairtable/internal/mcd/snapshot"
	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/lunch"
	"github.com/fairtable/fairtable/internal/ordering/request"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// sourcing is the flags that say where a problem's menu and prices come from.
type sourcing struct {
	cmd   *cobra.Command
	mode  string
	where live.Where
	// visit is set with the menu, if that is a real store's.
	visit *official.Visit
}

func (p *problem) defineSourceFlags(cmd *cobra.Command) {
	p.cmd = cmd
	cmd.Flags().StringVar(&p.mode, "mode", "auto", p.tr("menu source: mock, replay (--menu, and no calls), live (fetch --store now), or auto, which goes by the other flags",
		"菜单来源：mock 模拟、replay 用 --menu 且不联网、live 现在获取 --store，或 auto 依其他选项而定"))
	p.whereFlags(cmd.Flags(), &p.where)
}

func (a *app) whereFlags(flags *pflag.FlagSet, w *live.Where) {
	flags.StringVar(&w.Store, "store", "", a.tr("a real store's `code`, from menu stores; needs MCD_MCP_TOKEN", "真实门店的`编号`，可用 menu stores 查找；需要 MCD_MCP_TOKEN"))
	a.channelFlags(flags, &w.Channel, &w.Address)
	flags.StringVar(&w.BeCode, "be-code", "", a.tr("the `code` of the store's drive-through or delivery", "门店得来速或外送的业务`编码`"))
}

func (a *app) channelFlags(flags *pflag.FlagSet, channel, address *string) {
	flags.StringVar(channel, "channel", "", a.tr("pickup (default), drive-through or delivery", "pickup 到店（默认）、drive-through 得来速或 delivery 外送"))
	flags.StringVar(address, "address", "", a.tr("for delivery, a saved address's `id`, from menu addresses", "外送地址的`编号`，可用 menu addresses 查看"))
}

// optionalShop is nil without a token.
func (a *app) optionalShop() (*live.Shop, error) {
	shop, err := live.FromEnv(a.Getenv)
	if errors.Is(err, client.ErrNoToken) {
		return nil, nil
	}
	return shop, err
}

// loadMenu reads a menu file, or gives the demo menu for an empty path.
func (a *app) loadMenu(path string) (*order.Menu, error) {
	if path == "" {
		return demo.Menu(), nil
	}
	menu, _, err := a.openMenu(path)
	return menu, err
}

// openMenu also returns what the menu's snapshot says, if it has one.
func (a *app) openMenu(path string) (*order.Menu, *source.Live, error) {
	menu, err := load(a, path, order.ParseMenu)
	if err != nil {
		return nil, nil, err
	}
	fetched, err := snapshot.Open(path, menu, time.Now())
	var notes []lang.Text
	switch {
	case err != nil:
		notes = append(notes, lang.T("ALTERED snapshot, so the menu is shown as imported: %v", "快照已被改动（ALTERED），菜单按导入数据显示：%v", err))
	case fetched == nil:
		notes = lunch.Supplied(menu, path)
	default:
		notes = fetched.Notes
	}
	for _, note := range notes {
		a.warn(note)
	}
	return menu, fetched, nil
}

func (p *problem) chooseMenu() (*order.Menu, error) {
	mode, err := official.ParseMode(p.mode)
	if mode == official.Mock && !p.typed(p.cmd, "menu") {
		p.menuPath = ""
	}
	switch store := p.where.Store != ""; {
	case err != nil:
		return nil, lang.Errorf("--mode: %v", "--mode：%v", err)
	case !store && p.where != (live.Where{}):
		return nil, lang.Errorf("--channel, --address and --be-code go with --store", "--channel、--address 和 --be-code 要与 --store 同用")
	case mode == official.Mock && p.menuPath != "":
		return nil, lang.Errorf("--mode mock uses the built-in menu, so it cannot go with --menu", "--mode mock 使用内置菜单，不能与 --menu 同用")
	case store && (mode == official.Mock || mode == official.Replay):
		return nil, lang.Errorf("--mode %s calls no store, so it cannot go with --store", "--mode %s 不联网，不能与 --store 同用", mode)
	case p.menuPath != "":
		return p.menuFromFile(mode)
	case mode == official.Replay:
		return nil, lang.Errorf("--mode replay needs --menu", "--mode replay 需要 --menu")
	case store:
		return p.fetchNow()
	case mode == official.Live:
		return nil, errNeedsStore
	case mode == official.Auto && p.Getenv(client.TokenVariable) != "":
		p.warn(lang.T("no --store or --menu is given, so this is the mock menu", "没有指定 --store 或 --menu，因此使用模拟菜单"))
	}
	return demo.Menu(), nil
}

var errNeedsStore = lang.Errorf("--mode live needs --store CODE, or a --menu that menu fetch wrote; fairtable menu stores finds the code",
	"--mode live 需要 --store 门店编号，或一份由 menu fetch 写出的 --menu；可用 fairtable menu stores 查找编号")

func (p *problem) menuFromFile(mode official.Mode) (*order.Menu, error) {
	menu, fetched, err := p.openMenu(p.menuPath)
	switch {
	case err != nil:
		return nil, err
	case fetched == nil && mode == official.Live:
		return nil, errNeedsStore
	case fetched == nil && p.where.Store != "":
		return menu, p.quoteImported(menu)
	case fetched == nil:
		return menu, nil
	case p.where.Store != "" && p.where != (live.Where{Store: fetched.Store}):
		return nil, lang.Errorf("%s is the menu of %s, and holds for no other; leave out either --menu or the store's flags",
			"%s 是“%s”的菜单，不适用于别处；请去掉 --menu 或门店相关的选项", p.menuPath, fetched.Label())
	case mode == official.Live:
		p.where = live.WhereOf(fetched.Outlet)
		return p.fetchNow()
	}
	if p.visit = (&official.Visit{Live: fetched}); mode == official.Auto {
		p.visit.Shop, err = p.optionalShop()
	}
	if err == nil && p.visit.Shop == nil && p.where.Store != "" {
		err = client.ErrNoToken
	}
	return menu, err
}

// quoteImported has the store that the user names price an imported menu's plans.
func (p *problem) quoteImported(menu *order.Menu) error {
	if menu.Origin == order.Mock {
		return lang.Errorf("%s is a mock menu, which no store can price", "%s 是模拟菜单，门店无法为它报价", p.menuPath)
	}
	shop, outlet, err := p.locate()
	p.visit = &official.Visit{Live: source.Fetch{Outlet: outlet}.Live(time.Now()), Shop: shop}
	return err
}

func (p *problem) locate() (*live.Shop, source.Outlet, error) {
	where := p.where
	if where.Channel == "" && cmp.Or(p.wishes.Scene, request.SceneOf(p.words)) == order.Delivery {
		where.Channel = string(source.Delivery)
	}
	if where.At = p.timeOfDay; !p.wishes.At.IsZero() {
		where.At = p.wishes.At.String()
	}
	return p.locateShop(p.cmd.Context(), where)
}

func (a *app) locateShop(ctx context.Context, where live.Where) (*live.Shop, source.Outlet, error) {
	shop, err := live.FromEnv(a.Getenv)
	if err != nil {
		return nil, source.Outlet{}, err
	}
	outlet, err := shop.Locate(ctx, where)
	return shop, outlet, err
}

func (p *problem) fetchNow() (*order.Menu, error) {
	shop, outlet, err := p.locate()
	if err != nil {
		return nil, err
	}
	path, err := p.keptMenu(outlet.Store + "-" + string(outlet.Channel))
	if err != nil {
		return nil, err
	}
	fetched, fetch, err := p.fetchMenu(p.cmd.Context(), shop, outlet, path, live.FetchOptions{})
	if err != nil {
		return nil, err
	}
	p.warn(lang.T("to use this menu again without fetching: --menu %s", "下次可直接使用这份菜单，不必重新获取：--menu %s", path))
	p.visit, fetched.Menu.Origin = &official.Visit{Live: fetch.Live(fetch.FetchedAt), Shop: shop}, order.OfficialLive
	return fetched.Menu, nil
}

// keptMenu is where a menu goes that the user gave no place for.
func (a *app) keptMenu(name string) (string, error) {
	db, err := server.DefaultDB(a.Getenv)
	if err != nil {
		return "", lang.Errorf("there is no home directory to keep the menu in; set XDG_DATA_HOME", "找不到用来存放菜单的主目录；请设置 XDG_DATA_HOME")
	}
	dir := filepath.Join(filepath.Dir(db), "menus")
	return filepath.Join(dir, strings.ToLower(name)+".json"), textfile.In(dir, os.MkdirAll(dir, 0o700))
}

// keepForDuel stores a menu that is in no file of the user's, under its hash, so
// that the duel on it can be verified and run again.
func (p *problem) keepForDuel(menu *order.Menu) (string, error) {
	path, err := p.keptMenu(source.Hash(menu)[:16])
	if err != nil {
		return "", err
	}
	if menu.Origin == order.Imported {
		return path, writeJSON(path, menu)
	}
	return path, snapshot.Save(path, menu, p.visit.Fetch, nil)
}
