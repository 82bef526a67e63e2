package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/ordering/ordertest"
)

// An orderSize is the size of a drawn menu and task.
type orderSize struct{ foods, offers, diners, kinds int }

// draw gives the cases of a set. Every other one has threshold coupons.
func (s orderSize) draw(b *testing.B) (cases []orderCase) {
	for i := range *orderCases {
		seed := *orderSeed + uint64(i)
		menu := ordertest.Store(seed, s.foods, s.offers)
		cases = append(cases, newOrderCase(b, fmt.Sprint("seed ", seed), menu, ordertest.Party(seed, menu, s.diners, s.kinds)))
	}
	return cases
}

// BenchmarkOrderLarge gives HiGHS as long as our whole process took, or a second if
// that is more. It fails if HiGHS then has a cheaper plan or a tighter bound.
// Its limit is on wall time, so the machine should be idle.
func BenchmarkOrderLarge(b *testing.B) {
	for _, set := range []struct {
		name string
		orderSize
	}{
		{"menu", orderSize{150, 130, 6, 6}},
		{"fifty", orderSize{60, 90, 50, 50}},
		{"fifty-alike", orderSize{60, 90, 50, 1}},
		{"both", orderSize{150, 130, 50, 50}},
	} {
		b.Run(set.name, func(b *testing.B) { inTheSameTime(b, set.draw(b)) })
	}
}

func inTheSameTime(b *testing.B, cases []orderCase) {
	var times []float64
	var proofs, theirProofs, theirPlans, peak float64
	for b.Loop() {
		for _, c := range cases {
			ours := c.byUs(b)
			theirs := c.byHiGHS(b, max(ours.cpu, time.Second))
			c.wantNoWorse(b, ours, theirs)
			times, peak = append(times, ours.cpu.Seconds()*1e3), max(peak, float64(ours.peak))
			proofs, theirProofs, theirPlans = proofs+percent(ours.proven()), theirProofs+percent(theirs.proven()), theirPlans+percent(theirs.Total != nil)
		}
	}
	n := float64(len(times))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(geometricMean(times), "ms")
	b.ReportMetric(slices.Max(times), "slowest-ms")
	b.ReportMetric(peak/1e6, "MB")
	b.ReportMetric(proofs/n, "%proven")
	b.ReportMetric(theirProofs/n, "%highs-proven")
	b.ReportMetric(theirPlans/n, "%highs-with-plan")
}

func percent(yes bool) float64 {
	if yes {
		return 100
	}
	return 0
}

// BenchmarkOrderGrowth adds up the time of a set of cases, each proven, and takes their largest peak.
func BenchmarkOrderGrowth(b *testing.B) {
	grow := func(name string, size func(times int) orderSize) {
		b.Run(name, func(b *testing.B) {
			reportGrowth(b, func(times int) func() footprint {
				cases := size(times).draw(b)
				return func() (all footprint) {
					for _, c := range cases {
						r := c.byUs(b)
						if !r.proven() {
							b.Errorf("%s, at %d times the size: no proof", c.name, times)
						}
						all = footprint{all.cpu + r.cpu, max(all.peak, r.peak)}
					}
					return all
				}
			})
		})
	}
	grow("diners", func(times int) orderSize { return orderSize{60, 90, 12 * times, 12 * times} })
	// Sets and the choices in each grow together, so four times the foods and offers is
	// ten times the menu's file, and ten times the foods and offers is 58 times.
	grow("file", func(times int) orderSize { return orderSize{40 + 20*times, 60 + 30*times, 4, 4} })
	grow("menu", func(times int) orderSize { return orderSize{60 * times, 90 * times, 4, 4} })
}
