package cli

import (
	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

func (a *app) orderingCommands() []*cobra.Command {
	return []*cobra.Command{{Use: "order"}}
}

// loadMenu reads a menu file, or gives the demo menu for an empty path.
func (a *app) loadMenu(path string) (*order.Menu, error) {
	if path == "" {
		return demo.Menu(), nil
	}
	return load(a, path, order.ParseMenu)
}

func originBadge(m *order.Menu) lang.Text { return lang.Same(string(m.Origin)) }
