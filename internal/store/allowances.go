package store

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

// ErrSpent says that a day's allowance is used up.
var ErrSpent = errors.New("store: the allowance is spent")

// An Allowance is how often something may be done in a day, which ends at midnight UTC.
type Allowance struct {
	Name  string
	Limit int // at least 1
}

func dayOf(t time.Time) int64 { return t.Unix() / (24 * 60 * 60) }

// Spend uses one of each allowance. If any is used up it uses none, and returns ErrSpent.
func (s *Store) Spend(now time.Time, allowances ...Allowance) error {
	// Rows are locked in one order, so that two callers cannot deadlock.
	allowances = slices.SortedFunc(slices.Values(allowances), func(a, b Allowance) int { return cmp.Compare(a.Name, b.Name) })
	return s.write(func(t *tx) error {
		for _, a := range allowances {
			err := t.change(ErrSpent, `insert into allowances (day, name, used) values ($1, $2, 1)
				on conflict (day, name) do update set used = allowances.used + 1 where allowances.used < $3`, dayOf(now), a.Name, a.Limit)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// SweepAllowances forgets the days before today.
func (s *Store) SweepAllowances(now time.Time) error {
	return s.write(func(t *tx) error { return t.exec(`delete from allowances where day < $1`, dayOf(now)) })
}
