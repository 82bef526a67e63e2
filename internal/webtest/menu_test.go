package webtest_test

import (
	"slices"
	"testing"

	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/order"
)

// smallMenu imports a few of the demo's offers, and returns their id. The race detector
// slows a search twentyfold, so only the home page's order and duel search the whole demo.
func smallMenu(s *servertest.Server) string {
	kept := []string{"big-mac", "mcchicken", "spicy-chicken", "double-cheese", "filet-o-fish", "nuggets", "fries-m", "corn-s", "cola-m", "milk", "light-meal", "one-plus-one"}
	menu := *demo.Menu()
	menu.Offers = slices.DeleteFunc(slices.Clone(menu.Offers), func(o order.Offer) bool { return !slices.Contains(kept, o.Code) })
	menu.Coupons = slices.DeleteFunc(slices.Clone(menu.Coupons), func(c order.Coupon) bool { return !slices.Contains(kept, c.Offer) })
	return servertest.Must[struct{ ID string }](s, s.Operator, "POST", "/api/v1/menus", fields{"menu": menu}).ID
}

// atSmallMenu is a visitor who has opened a page, and chosen the small menu there.
func atSmallMenu(t *testing.T, l look, path string) (*tab, *servertest.Server) {
	t.Helper()
	b, s := visit(t, l)
	id := smallMenu(s)
	b.open(path)
	b.choose("[name=menu]", id)
	return b, s
}
