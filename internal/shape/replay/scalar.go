package replay

import (
	"cmp"
	"math/big"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/schema"
)

const (
	synthetic     = "[synthetic]"
	syntheticText = "[synthetic text]"
)

// samplesOf has what comes before and after the digit that tells two strings of a format apart.
// The formats that no shape has are JSON Schema's.
var samplesOf = map[shape.Format][]string{
	shape.Digits: {"", ""}, shape.Decimal: {"", ".5"}, shape.Date: {"2000-01-0", ""}, shape.Time: {"00:00:0", ""},
	shape.DateTime: {"2000-01-0", "T00:00:00Z"}, shape.LocalDateTime: {"2000-01-0", "T00:00:00"}, shape.DateAndTime: {"2000-01-0", " 00:00:00"},
	shape.URI: {"https://example.invalid/", ""}, shape.Email: {"user", "@example.invalid"}, shape.UUID: {"00000000-0000-4000-8000-00000000000", ""},
	"zoned-time": {"00:00:0", "Z"}, "duration": {"P", "D"}, "hostname": {"host", ".invalid"}, "ipv4": {"192.0.2.", ""}, "ipv6": {"2001:db8::", ""},
	"byte": {"AAA", ""}, "json-pointer": {"/", ""}, "regex": {"a", ""},
}

var formatAliases = map[string]shape.Format{
	"time": "zoned-time", "url": shape.URI, "iri": shape.URI, "uri-reference": shape.URI, "iri-reference": shape.URI, "uri-template": shape.URI,
	"idn-email": shape.Email, "idn-hostname": "hostname", "base64": "byte",
}

func sampleOf(format shape.Format, serial int) string {
	switch around := samplesOf[format]; {
	case format == shape.Empty:
		return ""
	case around != nil && around[0] == "":
		return strconv.Itoa(1+serial) + around[1]
	case around != nil:
		return around[0] + strconv.Itoa(1+serial%9) + around[1]
	case serial > 0:
		return strconv.Itoa(serial) + synthetic
	}
	return synthetic
}

// plainString returns a string of the recorded format, bent to the schema.
func plainString(format shape.Format, a schema.Alternative, serial int) string {
	for _, declared := range a.Rules["format"] {
		name := scan.Value(declared).Text()
		if named := cmp.Or(formatAliases[name], shape.Format(name)); samplesOf[named] != nil {
			format = named
		}
	}
	text, least, most := sampleOf(format, serial), bound(a, "minLength", 0), bound(a, "maxLength", maxLength)
	if len(a.Rules["pattern"]) == 0 {
		text += strings.Repeat("0", max(0, least-len(text)))
		return text[:min(len(text), most)]
	}
	pattern := scan.Value(a.Rules["pattern"][0]).Text()
	fits, _ := regexp.MatchString(pattern, text) // one that Go cannot read fits nothing
	for stretch := serial; (!fits || utf8.RuneCountInString(text) < least || utf8.RuneCountInString(text) > most) && stretch <= serial+min(least, 256); stretch++ {
		text, fits = matching(pattern, stretch), true
	}
	return text
}

// Go has no look-around, and writes a code point another way.
var (
	lookAround = lazy.Regexp(`\(\?<?[=!](?:[^()]|\([^()]*\))*\)`)
	codePoint  = lazy.Regexp(`\\u([0-9A-Fa-f]{4})`)
)

// matching returns a string that a pattern matches, with its repeats stretched by so many in all.
func matching(pattern string, stretch int) string {
	parsed, err := syntax.Parse(codePoint.ReplaceAllString(lookAround.ReplaceAllString(pattern, ""), `\x{$1}`), syntax.Perl)
	if err != nil {
		return synthetic
	}
	var out strings.Builder
	var write func(*syntax.Regexp)
	write = func(re *syntax.Regexp) {
		switch re.Op {
		case syntax.OpLiteral:
			out.WriteString(string(re.Rune))
		case syntax.OpCharClass:
			out.WriteRune(memberOf(re.Rune))
		case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
			out.WriteByte('a')
		case syntax.OpAlternate:
			write(re.Sub[0])
		case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
			least, extra := re.Min, stretch
			if re.Op == syntax.OpPlus {
				least = 1
			}
			if re.Op == syntax.OpRepeat && re.Max >= 0 {
				extra = min(extra, re.Max-re.Min)
			}
			stretch -= extra
			for i := 0; i < least+extra && out.Len() < maxLength; i++ {
				write(re.Sub[0])
			}
		case syntax.OpConcat, syntax.OpCapture:
			for _, part := range re.Sub {
				write(part)
			}
		}
	}
	write(parsed)
	return out.String()
}

// memberOf picks a plain character from a class, given as pairs of first and last.
func memberOf(ranges []rune) rune {
	for _, r := range "a1A" {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= r && r <= pair[1] {
				return r
			}
		}
	}
	return append(ranges, 'a')[0]
}

// number returns 0, or 0.5 where fractions were seen, moved as little as the schema allows.
func number(seen shape.Number, a schema.Alternative, serial int) scan.Value {
	step := big.NewRat(1, 1)
	if len(a.Rules["multipleOf"]) > 0 {
		if unit := schema.Exact(a.Rules["multipleOf"][0]); unit != nil && unit.Sign() > 0 {
			step = unit
		}
	}
	if a.Type == "integer" {
		step.SetInt(new(big.Int).Set(step.Num()))
	}
	free := a.Type != "integer" && len(a.Rules["multipleOf"]) == 0
	low, high := a.Limits["minimum"], a.Limits["maximum"]
	candidates := []*big.Rat{new(big.Rat).Mul(step, big.NewRat(int64(serial), 1))}
	if free && seen == shape.Fraction {
		candidates = slices.Insert(candidates, 0, big.NewRat(int64(2*serial+1), 2))
	}
	for _, edge := range []schema.Limit{low, high} {
		for _, offset := range []int{serial, serial + 1, -serial, -serial - 1, 0, 1, -1} {
			if edge.Value != nil {
				steps := new(big.Rat).Quo(edge.Value, step)
				whole := new(big.Int).Div(steps.Num(), steps.Denom())
				candidates = append(candidates, steps.Mul(steps.SetInt(whole.Add(whole, big.NewInt(int64(offset)))), step))
			}
		}
	}
	if free && low.Value != nil && high.Value != nil {
		middle := new(big.Rat).Add(low.Value, high.Value)
		candidates = append(candidates, middle.Mul(middle, big.NewRat(1, 2)))
	}
	within := slices.IndexFunc(candidates, func(n *big.Rat) bool {
		return !low.Tighter("minimum", schema.Limit{Value: n}) && !high.Tighter("maximum", schema.Limit{Value: n})
	})
	return scan.Value(schema.Literal(candidates[max(within, 0)]))
}
