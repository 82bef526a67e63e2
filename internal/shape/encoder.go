package shape

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"

	"github.com/fairtable/fairtable/internal/shape/scan"
)

// An Encoder is [Bundle.Encode] for a bundle that is saved again and again as it
// grows: it keeps the text of each definition and sample. Those may be replaced
// between calls, but not changed in place.
type Encoder struct {
	laidOut map[place]layout
}

// A place is a list of the bundle, and what an entry is sorted by in it.
type place struct{ member, key string }

type layout struct {
	value any
	text  []byte
}

// Encode returns the bundle's file.
func (e *Encoder) Encode(b *Bundle) []byte {
	const end = "\n}\n"
	head := *b
	head.Format, head.Samples = Version, nil
	for _, l := range Lists {
		*head.List(l) = nil
	}
	out := bytes.TrimSuffix(scan.Indent(scan.Encode(head)), []byte(end))
	for _, l := range Lists {
		if list := *b.List(l); list != nil {
			out = appendList(e, out, l.Member, list, func(d Definition) string { return d.Text(l.ID) })
		}
	}
	if len(b.Samples) > 0 {
		out = appendList(e, out, "samples", b.Samples, Sample.Key)
	}
	return append(out, end...)
}

// appendList adds a member to the file, sorted by key and laid out as [scan.Indent] would.
func appendList[T any](e *Encoder, out []byte, member string, list []T, key func(T) string) []byte {
	out = append(out, ",\n  \""+member+`": `...)
	if len(list) < 2 {
		return scan.AppendIndented(out, scan.Encode(list), 1)
	}
	keys, order := make([]string, len(list)), make([]int, len(list))
	for i, entry := range list {
		keys[i], order[i] = key(entry), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	separator := byte('[')
	for _, i := range order {
		out = append(append(out, separator), "\n    "...)
		out, separator = append(out, e.text(place{member, keys[i]}, list[i])...), ','
	}
	return append(out, "\n  ]"...)
}

func (e *Encoder) text(at place, value any) []byte {
	if known, found := e.laidOut[at]; found && reflect.DeepEqual(known.value, value) { // quick where they share their parts
		return known.text
	}
	if e.laidOut == nil {
		e.laidOut = map[place]layout{}
	}
	e.laidOut[at] = layout{value, scan.AppendIndented(nil, scan.Encode(value), 2)}
	return e.laidOut[at].text
}
