package cycles

import (
	"fmt"
	"strings"
	"unicode"
)

// colours are by seat, as the web app's own are.
var colours = []string{"#ff8f70", "#7ab8ff", "#c6a2ff", "#5fcfa4"}

// picture draws the field, with one unit to a cell.
func picture(v any) string {
	f := v.(view).Field
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %[1]d"><path d="M0 0h%[1]dv%[1]dH0z" fill="#14202b"/>`, len(f))
	for y, row := range f {
		for x, mark := range row {
			switch {
			case mark == '#':
				fmt.Fprintf(&svg, `<path d="M%d %dh1v1h-1z" fill="#5b6b78"/>`, x, y)
			case unicode.IsLower(mark):
				fmt.Fprintf(&svg, `<path d="M%d.1 %d.1h.8v.8h-.8z" fill="%s" opacity=".5"/>`, x, y, colours[mark-'a'])
			case unicode.IsUpper(mark):
				fmt.Fprintf(&svg, `<circle cx="%d.5" cy="%d.5" r=".45" fill="%s"/>`, x, y, colours[mark-'A'])
			}
		}
	}
	return svg.String() + "</svg>"
}
