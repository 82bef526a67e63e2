package cli

import (
	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/order"
)

func (a *app) menuCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "menu",
		Short: a.tr("Find a store, and fetch, import or show a menu", "查找门店，获取、导入或查看菜单"),
	}
	cmd.AddCommand(a.menuStoresCommand(), a.menuAddressesCommand(), a.menuCampaignsCommand(), a.menuFetchCommand(), a.menuImportCommand(), a.menuShowCommand())
	return cmd
}

func (a *app) menuShowCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "show [MENU]",
		Short:   a.tr("Print a menu, and how much of the store it covers", "显示菜单，以及它覆盖了门店的多少商品"),
		Example: "  fairtable menu show\n  fairtable menu show store.json",
		Args:    argumentFor("menu"),
		RunE: func(*cobra.Command, []string) error {
			m, err := a.loadMenu(path)
			if err != nil {
				return err
			}
			return a.showMenu(m)
		},
	}
	cmd.Flags().StringVar(&path, "menu", "", a.tr("the menu `file` (default: the built-in mock menu)", "菜单`文件`（默认使用内置的模拟菜单）"))
	return cmd
}

func (a *app) showMenu(m *order.Menu) error {
	doc := struct {
		*order.Menu
		Coverage mapping.Coverage `json:"coverage"`
	}{m, mapping.Measure(m)}
	return a.answer(doc, func(p *term.Printer) {
		r := menuReport{p, m}
		r.title()
		r.offers()
		r.foods()
		r.coupons()
		r.coverage(doc.Coverage)
		r.gaps(doc.Coverage)
	})
}
