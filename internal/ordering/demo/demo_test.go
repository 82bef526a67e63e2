package demo_test

import (
	"testing"

	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/order"
)

func TestMenu(t *testing.T) {
	m := demo.Menu()
	if err := m.Validate(); err != nil || m.Origin != order.Mock || len(m.Offers) < 80 {
		t.Errorf("%d offers of origin %s: %v", len(m.Offers), m.Origin, err)
	}
	// Stored duels name the menu by this hash. A changed menu must be a new one, beside it.
	if got := source.Hash(m); got != "1f5a0105220e8a81bf279c218542d5dc5f0d69b89e649bc38c3a0decc058ed4d" {
		t.Errorf("the demo menu has changed, to %s", got)
	}
}
