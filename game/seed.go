package game

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"math/rand/v2"

	"github.com/fairtable/fairtable/lang"
)

// A Seed is the 256 bits that all chance in a match comes from. In JSON it is
// 64 hex digits.
type Seed [32]byte

// SeedOf turns what a person types into a seed: 64 hex digits are the seed
// itself, and any other text, such as "7", is hashed.
func SeedOf(text string) Seed {
	var s Seed
	if s.UnmarshalText([]byte(text)) != nil {
		return sha256.Sum256([]byte(text))
	}
	return s
}

// Derive returns an independent seed for one purpose, such as ("hand", 3).
// Knowing it tells nothing of s.
func (s Seed) Derive(purpose string, n int) Seed {
	return sha256.Sum256(append(binary.BigEndian.AppendUint64(s[:], uint64(n)), purpose...))
}

// Rand starts the seed's stream of random numbers.
func (s Seed) Rand() *Rand { return &Rand{stream: *rand.NewChaCha8(s)} }

// String returns the 64 hex digits.
func (s Seed) String() string { return hex.EncodeToString(s[:]) }

// MarshalText returns the 64 hex digits.
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads 64 hex digits.
func (s *Seed) UnmarshalText(text []byte) error {
	raw, err := hex.DecodeString(string(text))
	if err != nil || len(raw) != len(s) {
		return lang.Errorf("a seed is 64 hex digits", "种子必须是 64 位十六进制数字")
	}
	*s = Seed(raw)
	return nil
}

// Rand is a ChaCha8 stream. Its draws are defined here and not by math/rand, so
// that a record replays under every version of Go and on every machine.
type Rand struct{ stream rand.ChaCha8 }

// Uint64 draws 64 bits.
func (r *Rand) Uint64() uint64 { return r.stream.Uint64() }

// IntN draws evenly from 0 to n-1. It panics unless n is positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("game: IntN needs a positive bound")
	}
	bound := uint64(n)
	for { // Lemire's method: multiply, and reject the few products that would bias
		if hi, lo := bits.Mul64(r.Uint64(), bound); lo >= bound || lo >= -bound%bound {
			return int(hi)
		}
	}
}

// Seed draws a new seed.
func (r *Rand) Seed() Seed {
	var s Seed
	for i := 0; i < len(s); i += 8 {
		binary.LittleEndian.PutUint64(s[i:], r.Uint64())
	}
	return s
}

// Shuffle puts items in an evenly random order.
func Shuffle[T any](r *Rand, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
