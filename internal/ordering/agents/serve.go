package agents

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/order"
)

// A serving is a unit after a diner has taken what they want from it.
type serving struct {
	unit
	plate []int
}

// serve makes a unit's open picks for a diner, each time the one that closes
// most of their shortfall for its surcharge, until none helps.
func (s *shop) serve(from serving, diner int) serving {
	for {
		options := s.helpings(from, diner)
		if len(options) == 0 {
			return from
		}
		from = from.take(options[0])
	}
}

// A helping is a pick that would do a diner good.
type helping struct {
	pick
	food  int
	merit float64
}

func (from serving) take(h helping) serving {
	return serving{from.with(h.pick), append(slices.Clip(from.plate), h.food)}
}

// helpings lists the open picks that help a diner, best first.
func (s *shop) helpings(from serving, diner int) []helping {
	const typicalPiece = 1000 // fen; sets how much a surcharge weighs
	d := s.diets[diner]
	before := d.Shortfall(from.plate)
	if before == 0 {
		return nil
	}
	var options []helping
	next := append(slices.Clone(from.plate), 0)
	for round, r := range from.offer.Rounds {
		for i, choice := range r.Choices {
			food := s.foodAt[choice.Food]
			if next[len(from.plate)] = food; !from.allows(round, i) || !d.Takes(from.plate, food) {
				continue
			}
			if gain := before - d.Shortfall(next); gain > 0 && s.finishable(diner, next) {
				options = append(options, helping{pick{round, i, diner}, food, gain / float64(max(typicalPiece+choice.Extra, order.Fen(1)))})
			}
		}
	}
	slices.SortStableFunc(options, func(a, b helping) int { return cmp.Compare(b.merit, a.merit) })
	return options
}

// finishable is a quick look ahead: each open minimum, taken by itself, can
// still be met by foods that fit.
func (s *shop) finishable(diner int, plate []int) bool {
	d := s.diets[diner]
	room := make([]int, len(d.Limits))
	for k, l := range d.Limits {
		room[k] = l.Max - l.Sum(plate)
	}
	fits := func(food int) bool {
		for k, l := range d.Limits {
			if l.Amounts[food] > room[k] {
				return false
			}
		}
		return d.Repeats > 1 || !slices.Contains(plate, food)
	}
	return !slices.ContainsFunc(d.Limits, func(l diet.Limit) bool {
		lack, left := l.Min-l.Sum(plate), d.Pieces-len(plate)
		return lack > 0 && !slices.ContainsFunc(d.Foods, func(food int) bool { return l.Amounts[food]*left >= lack && fits(food) })
	})
}
