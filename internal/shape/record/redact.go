package record

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/wire"
)

// secrets are our own credentials, which a server may say back.
type secrets []secret

type secret struct {
	spellings *regexp.Regexp
	mask      []byte
}

func secretsOf(t wire.Target) (all secrets) {
	for _, text := range t.Secrets() {
		mask := shape.Mask
		if strings.Trim(text, "0123456789") == "" {
			mask = "1" // it may stand in a number, which must still be one
		}
		all = append(all, secret{spellingsOf(text), []byte(mask)})
	}
	return all
}

// spellingsOf matches a text in JSON, or in JSON inside a string. Encoders differ
// in what they escape: PHP writes / as \/, .NET + as \u002B, and Go & as \u0026.
// In an address, + is %2B.
func spellingsOf(text string) *regexp.Regexp {
	var pattern strings.Builder
	for _, r := range text {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_') {
			pattern.WriteRune(r)
		} else {
			fmt.Fprintf(&pattern, `(?:\\+u(?i:%04x)|%%(?i:%02[1]x)|\\*\x{%[1]x})`, r)
		}
	}
	return regexp.MustCompile(pattern.String())
}

// redact masks the secrets in what a server says.
func (all secrets) redact(v scan.Value) scan.Value {
	for _, s := range all {
		if s.spellings.Match(v) { // a copy would cost a large reply its index
			v = s.spellings.ReplaceAllLiteral(v, s.mask)
		}
	}
	return v
}
