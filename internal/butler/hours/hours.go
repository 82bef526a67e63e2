// Package hours reads opening hours, as OpenStreetMap and Chinese listings write
// them, and says whether a place is open. What it cannot read in full is unknown.
//
// Times are read on the clock of their own location, which must be the place's.
package hours

import (
	"slices"
	"strings"
	"time"
)

// An Answer says whether a place is open.
type Answer int8

// The answers.
const (
	Unknown Answer = iota
	No
	Yes
)

func (a Answer) String() string { return [...]string{"unknown", "no", "yes"}[a] }

// A Schedule is a place's opening hours. The zero Schedule is unknown at all
// times. It is stored as the text that it was read from.
type Schedule struct {
	text  string
	rules []rule
	marks []int // the minutes of a day at which the answer can change, ending with 24:00

	listing   bool // written as a Chinese listing, not in OpenStreetMap's syntax
	holidays  bool // some rule depends on them
	overnight bool // some rule runs past midnight
}

// Parse never fails: text that it cannot read gives a Schedule that keeps the
// text and is not [Schedule.Known].
func Parse(text string) Schedule {
	s := Schedule{text: strings.TrimSpace(text)}
	s.listing = isListing(s.text)
	if s.rules = parse(s.text, s.listing); s.rules == nil {
		return s
	}
	s.marks = []int{minutesInDay}
	for _, r := range s.rules {
		s.holidays = s.holidays || r.holidays || r.exceptHolidays || r.workdays
		for _, sp := range r.spans {
			s.overnight = s.overnight || sp.to > minutesInDay
			s.marks = append(s.marks, sp.from%minutesInDay, sp.to%minutesInDay)
		}
	}
	slices.Sort(s.marks)
	s.marks = slices.Compact(s.marks)
	return s
}

// Known reports whether the text was understood.
func (s Schedule) Known() bool { return s.rules != nil }

// String returns the hours as they were written.
func (s Schedule) String() string { return s.text }

// IsZero reports whether no hours were given.
func (s Schedule) IsZero() bool { return s.text == "" }

// Equal reports whether two schedules were written alike.
func (s Schedule) Equal(other Schedule) bool { return s.text == other.text }

// MarshalText returns the hours as they were written.
func (s Schedule) MarshalText() ([]byte, error) { return []byte(s.text), nil }

// UnmarshalText is [Parse].
func (s *Schedule) UnmarshalText(text []byte) error {
	*s = Parse(string(text))
	return nil
}

// Covers says whether the place is open for a whole stay, which may end just as
// it closes. One minute known to be closed makes it No, whatever else is
// unknown. A stay of no length asks about the minute at from.
func (s Schedule) Covers(from, to time.Time) Answer {
	if !s.Known() {
		return Unknown
	}
	start, cal := wallMinute(from), calendarOf(from)
	end := max(start+1, wallMinute(to.In(from.Location()).Add(time.Minute-1)))
	answer := Yes
	for m := start; m < end; m = s.nextMark(m) {
		switch s.at(m, cal, m == start) {
		case No:
			return No
		case Unknown:
			answer = Unknown
		case Yes:
		}
	}
	return answer
}

// ClosesIn returns how much longer the place is known to stay open, up to
// a day. It reports false unless the place is known to be open at t.
func (s Schedule) ClosesIn(t time.Time) (time.Duration, bool) {
	if !s.Known() {
		return 0, false
	}
	start, cal := wallMinute(t), calendarOf(t)
	m := start
	for m < start+minutesInDay && s.at(m, cal, false) == Yes {
		m = s.nextMark(m)
	}
	return time.Duration(min(m-start, minutesInDay)) * time.Minute, m > start
}

const minutesInDay = 24 * 60

// wallMinute counts minutes from 1970 on t's own clock.
func wallMinute(t time.Time) int {
	_, offset := t.Zone()
	return int(max(0, t.Unix()+int64(offset)) / 60)
}

func (s Schedule) nextMark(minute int) int {
	inDay := minute % minutesInDay
	i, _ := slices.BinarySearch(s.marks, inDay+1)
	return minute - inDay + s.marks[i]
}
