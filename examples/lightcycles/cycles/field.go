package cycles

import "github.com/fairtable/fairtable/game"

// A heading is a way to ride, and the verb of the move that steers that way.
type heading string

// headings go clockwise.
var headings = []heading{"up", "right", "down", "left"}

var opposite = map[heading]heading{"up": "down", "right": "left", "down": "up", "left": "right"}

func (h heading) move() game.Move { return game.NewMove(map[string]heading{"action": h}) }

// turns lists the headings open to a rider with this one.
func (h heading) turns() []heading {
	var open []heading
	for _, turn := range headings {
		if turn != opposite[h] {
			open = append(open, turn)
		}
	}
	return open
}

type cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

var steps = map[heading]cell{"up": {-1, 0}, "right": {0, 1}, "down": {1, 0}, "left": {0, -1}}

func (c cell) next(h heading) cell { return cell{c.Row + steps[h].Row, c.Col + steps[h].Col} }

// corners returns c and its images under quarter turns of the field, clockwise.
func (c cell) corners(size int) (all [4]cell) {
	for i := range all {
		all[i], c = c, cell{c.Col, size - 1 - c.Row}
	}
	return all
}

// A field has a string for each row, and a byte for each cell.
type field []string

func (f field) free(c cell) bool {
	return min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < len(f) && f[c.Row][c.Col] == '.'
}

func (f field) mark(c cell, with rune) {
	f[c.Row] = f[c.Row][:c.Col] + string(with) + f[c.Row][c.Col+1:]
}
