package agents

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/diet"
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
	gain := s.gains(diner, from.plate)
	var options []helping
	for round, r := range from.offer.Rounds {
		if all, _ := from.taken(round, 0); all == r.Pick {
			continue
		}
		for i, choice := range r.Choices {
			if food := s.foodAt[choice.Food]; gain[food] > 0 && from.allows(round, i) {
				options = append(options, helping{pick{round, i, diner}, food, gain[food] / float64(max(typicalPiece+choice.Extra, 1))})
			}
		}
	}
	slices.SortStableFunc(options, func(a, b helping) int { return cmp.Compare(b.merit, a.merit) })
	return options
}

// gains says by how much each food would lessen a plate's shortfall; 0 if it
// does not fit, or leads nowhere.
func (s *shop) gains(diner int, plate []int) []float64 {
	key := plateKey(diner, plate)
	gain, known := s.gainsOf[key]
	if known {
		return gain
	}
	d := s.diets[diner]
	before, next := d.Shortfall(plate), append(slices.Clone(plate), 0)
	gain = make([]float64, len(s.foods))
	for _, food := range d.Foods {
		if next[len(plate)] = food; before > 0 && d.Fits(next) && d.Shortfall(next) < before && s.finishable(diner, next) {
			gain[food] = before - d.Shortfall(next)
		}
	}
	if len(s.gainsOf)*len(gain) > 1<<22 {
		clear(s.gainsOf) // bounds memory on huge menus
	}
	s.gainsOf[key] = gain
	return gain
}

// plateKey identifies a diner's plate, whatever its order.
func plateKey(diner int, plate []int) string {
	key := make([]rune, 0, 8)
	for _, food := range plate {
		key = append(key, rune(food))
	}
	slices.Sort(key)
	return string(append(key, rune(diner)))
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
