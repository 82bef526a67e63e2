package infer

import (
	"bytes"
	"testing"
)

func FuzzTrimIsTrimSpace(f *testing.F) {
	for _, seed := range []string{"", " \n", " 麦辣 ", "\u3000麦\u3000", "麦\u00a0", "\xe4\u0085", "a\t \n", "\r🍔", "é"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if got, want := trim(text), bytes.TrimSpace(text); !bytes.Equal(got, want) {
			t.Errorf("trim(%q) = %q, want %q", text, got, want)
		}
	})
}
