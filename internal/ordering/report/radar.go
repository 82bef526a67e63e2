package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/lang"
)

// A Radar is the five scores as shapes, in SVG coordinates around (0, 0).
type Radar struct {
	Rings  []string
	Axes   []Axis
	Shapes []Shape
}

// An Axis is a score's name and where it is written.
type Axis struct {
	Name lang.Text
	X, Y int
}

// A Shape is one agent's scores, each as a share of its maximum.
type Shape struct {
	Name   lang.Text
	Points string
}

func radarOf(entries []duel.Entry) *Radar {
	parts := entries[0].Parts
	place := func(axis int, radius float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * float64(axis) / float64(len(parts)))
		return radius * sin, -radius * cos
	}
	polygon := func(share func(axis int) float64) string {
		var points []string
		for axis := range parts {
			x, y := place(axis, 100*share(axis))
			points = append(points, fmt.Sprintf("%.1f,%.1f", x, y))
		}
		return strings.Join(points, " ")
	}
	r := &Radar{}
	for _, share := range []float64{0.25, 0.5, 0.75, 1} {
		r.Rings = append(r.Rings, polygon(func(int) float64 { return share }))
	}
	for axis, part := range parts {
		x, y := place(axis, 116)
		r.Axes = append(r.Axes, Axis{part.Name, int(1.25 * x), int(y)})
	}
	for _, e := range entries {
		r.Shapes = append(r.Shapes, Shape{name(e), polygon(func(axis int) float64 { return e.Parts[axis].Points.Float() / float64(parts[axis].Max) })})
	}
	return r
}
