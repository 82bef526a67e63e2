package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// lookUp prints a list that the shop gives, as the JSON field name.
func lookUp[T any](a *app, name string, ask func(*live.Shop) ([]T, error), show func(*term.Printer, []T)) error {
	shop, err := live.FromEnv(a.Getenv)
	if err != nil {
		return err
	}
	items, err := ask(shop)
	if err != nil {
		return err
	}
	a.warnOfStandIn(shop.StandIn())
	return a.answer(map[string][]T{name: items}, func(p *term.Printer) { show(p, items) })
}

func (a *app) menuStoresCommand() *cobra.Command {
	var search live.Search
	cmd := &cobra.Command{
		Use:     "stores [CITY KEYWORD]",
		Short:   a.tr("Find real stores near a place, or that deliver to you", "查找某地附近的真实门店，或能配送到你的门店"),
		Example: "  fairtable menu stores 上海 人民广场\n  fairtable menu stores --channel delivery",
		Args:    arguments(0, -1),
		RunE: func(cmd *cobra.Command, words []string) error {
			if search.City == "" && len(words) > 0 {
				search.City, words = words[0], words[1:]
			}
			search.Keyword = strings.Join(append(words, search.Keyword), " ")
			return lookUp(a, "stores", bind(cmd.Context(), (*live.Shop).Stores, search), showStores)
		},
	}
	cmd.Flags().StringVar(&search.City, "city", "", a.tr("the city, in Chinese, such as 上海", "城市，如“上海”"))
	cmd.Flags().StringVar(&search.Keyword, "keyword", "", a.tr("a street, a station or a building", "路名、地铁站或大楼等关键词"))
	a.channelFlags(cmd.Flags(), &search.Channel, &search.Address)
	return cmd
}

func bind[In, Out any](ctx context.Context, ask func(*live.Shop, context.Context, In) (Out, error), in In) func(*live.Shop) (Out, error) {
	return func(s *live.Shop) (Out, error) { return ask(s, ctx, in) }
}

func showStores(p *term.Printer, stores []reply.Restaurant) {
	if len(stores) == 0 {
		p.Linef("No store was found. The city must be a city's name alone, such as 上海.", "没有找到门店。城市一栏只能写城市名，如“上海”。")
		return
	}
	rows := [][]any{{lang.T("Code", "编号"), lang.T("Store", "门店"), lang.T("Distance", "距离"), lang.T("Hours", "营业时间"), lang.T("Address", "地址"), lang.T("be-code", "业务编码")}}
	for _, s := range stores {
		var distance, hours any = "", s.Hours
		if s.Metres > 0 {
			distance = lang.T("%d m", "%d 米", s.Metres)
		}
		if !s.Open {
			hours = lang.T("%s, closed now", "%s，已打烊", s.Hours)
		}
		rows = append(rows, []any{s.Code, s.Name, distance, hours, s.Address, s.BeCode})
	}
	if !slices.ContainsFunc(stores, func(s reply.Restaurant) bool { return s.BeCode != "" }) {
		rows[0][5] = ""
	}
	p.Table("llrlll", rows)
	p.Blank()
	p.Linef("To fetch a menu: fairtable menu fetch --store CODE --out store.json", "获取菜单：fairtable menu fetch --store 编号 --out store.json")
	if stores[0].BeCode != "" {
		p.Linef("Add the same --channel, and the store's --be-code.", "请加上相同的 --channel，以及该店的 --be-code。")
	}
}

func (a *app) menuAddressesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "addresses",
		Example: "  fairtable menu addresses",
		Short:   a.tr("List your saved delivery addresses", "列出你保存的外送地址"),
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return lookUp(a, "addresses", func(s *live.Shop) ([]reply.Address, error) { return s.Addresses(cmd.Context()) }, showAddresses)
		},
	}
}

func showAddresses(p *term.Printer, addresses []reply.Address) {
	if len(addresses) == 0 {
		p.Linef("You have no saved address; add one in McDonald's app.", "你还没有保存地址；请在麦当劳 App 里添加。")
		return
	}
	rows := [][]any{{lang.T("Id", "编号"), lang.T("Address", "地址")}}
	for _, address := range addresses {
		rows = append(rows, []any{address.ID, address.Text})
	}
	p.Table("ll", rows)
}

func (a *app) menuCampaignsCommand() *cobra.Command {
	var date string
	cmd := &cobra.Command{
		Use:     "campaigns",
		Example: "  fairtable menu campaigns\n  fairtable menu campaigns --date 2026-10-14",
		Short:   a.tr("Show McDonald's calendar of campaigns", "查看麦当劳的活动日历"),
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return lookUp(a, "campaigns", bind(cmd.Context(), (*live.Shop).Campaigns, date), showCampaigns)
		},
	}
	cmd.Flags().StringVar(&date, "date", "", a.tr("the `day` to look around, such as 2026-10-14 (default: this month)", "查看某个`日期`前后的活动，如 2026-10-14（默认：本月）"))
	return cmd
}

func showCampaigns(p *term.Printer, campaigns []reply.Campaign) {
	if len(campaigns) == 0 {
		p.Linef("There are no campaigns.", "没有活动。")
		return
	}
	p.Linef("These are advertisements. No price in them is used for an order.", "以下是广告内容，其中的价格不会用于点餐计算。")
	for i, c := range campaigns {
		if i == 0 || c.Date != campaigns[i-1].Date {
			p.Heading(lang.Same(c.Date))
		}
		if p.Wrap("  - ", lang.Same(c.Title)); c.Text != "" {
			p.Wrap("    ", lang.Same(c.Text))
		}
	}
}
