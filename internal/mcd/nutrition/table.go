// Package nutrition finds a food's row in McDonald's nutrition table, which has
// names but no codes. Names match when they differ only in spelling, or through
// an alias; never by nearness, since the nearest name to 可口可乐中杯 is the
// sugar-free one. No match crosses sugar, size, count or temperature.
package nutrition

import (
	"reflect"
	"slices"

	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/lang"
)

// A Table looks up rows by name.
type Table struct {
	rows      map[key]reply.NutritionRow
	ambiguous map[key]bool // listed twice, with different figures
	aliases   map[key]Alias
}

// NewTable indexes rows, given in any order, under the built-in aliases and the
// user's. It refuses a user's alias that crosses sugar, size, count or
// temperature, or that leads to no row.
func NewTable(rows []reply.NutritionRow, aliases []Alias) (*Table, error) {
	t := &Table{rows: map[key]reply.NutritionRow{}, ambiguous: map[key]bool{}, aliases: map[key]Alias{}}
	for _, row := range rows {
		k := keyOf(row.Name)
		first, seen := t.rows[k]
		if seen && !reflect.DeepEqual(first.Figures, row.Figures) {
			t.ambiguous[k] = true
		}
		if !seen || row.Name < first.Name {
			t.rows[k] = row
		}
	}
	for _, alias := range builtIn {
		t.aliases[keyOf(alias.Name)] = alias
	}
	for _, alias := range aliases {
		if err := t.check(alias); err != nil {
			return nil, alias.refuse(err)
		}
		t.aliases[keyOf(alias.Name)] = alias
	}
	return t, nil
}

// A Match is a food's row, and how it was found.
type Match struct {
	reply.NutritionRow
	Alias Alias // zero if the name matched by itself
}

// Find returns the row for a food's name.
func (t *Table) Find(name string) (Match, bool) {
	k := keyOf(name)
	if _, listed := t.rows[k]; listed {
		return t.match(k, Alias{})
	}
	if alias, ok := t.aliases[k]; ok {
		return t.match(keyOf(alias.Row), alias)
	}
	// An alias between two plain names holds for each size and temperature.
	if alias, ok := t.aliases[key{base: k.base}]; ok {
		if row := keyOf(alias.Row); row.marks == (marks{}) {
			return t.match(key{row.base, k.marks}, alias)
		}
	}
	return Match{}, false
}

func (t *Table) match(k key, via Alias) (Match, bool) {
	row, listed := t.rows[k]
	if !listed || t.ambiguous[k] || k.base == "" {
		return Match{}, false
	}
	return Match{row, via}, true
}

// Ambiguous lists the names that the table gives twice with different figures.
// They match nothing.
func (t *Table) Ambiguous() []string {
	var names []string
	for k := range t.ambiguous {
		names = append(names, t.rows[k].Name)
	}
	slices.Sort(names)
	return names
}

func (t *Table) check(alias Alias) error {
	food, row := keyOf(alias.Name), keyOf(alias.Row)
	if kind, crosses := crossing(food.marks, row.marks); crosses {
		return lang.Errorf("they differ in %s", "两者的%s不同", markLabels[kind])
	}
	if own, listed := t.rows[food]; listed && food != row {
		return lang.Errorf("the table has its own row for it, %q", "营养表里已有它自己的一行 %q", own.Name)
	}
	if other, ok := t.aliases[food]; ok && other.Line > 0 && keyOf(other.Row) != row {
		return lang.Errorf("line %d already matches it to %.60q", "第 %d 行已把它对应到 %.60q", other.Line, other.Row)
	}
	if _, listed := t.rows[row]; listed {
		return nil
	}
	var names []string
	for k, r := range t.rows {
		if k.base == row.base && row.marks == (marks{}) && food.marks == (marks{}) {
			return nil
		}
		names = append(names, r.Name)
	}
	slices.Sort(names)
	return noSuchRow(alias.Row, names)
}
