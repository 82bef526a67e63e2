package bench

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/fairtable/fairtable/internal/reference"
)

// BenchmarkPluribus holds "fairtable verify" to PokerKit, each as a whole process that
// reads and settles the recorded hands.
func BenchmarkPluribus(b *testing.B) {
	hands := save(b, b.TempDir(), "hands.phhs", string(reference.Read(b, "games/data/pluribus.phhs")))
	fairtable, interpreter := program(b), python(b, "pokerkit==0.7.7")
	var ours, theirs footprint
	for b.Loop() {
		verifying, verdict := metered(b, nil, fairtable, "verify", hands, "--json")
		settling, stacks := metered(b, nil, interpreter, "testdata/settle.py", hands)
		wantSameStacks(b, verdict, stacks)
		ours, theirs = ours.least(verifying), theirs.least(settling)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.cpu.Seconds()*1e3, "ms")
	b.ReportMetric(theirs.cpu.Seconds()*1e3, "pokerkit-ms")
	b.ReportMetric(float64(theirs.cpu)/float64(ours.cpu), "×faster")
}

func wantSameStacks(b *testing.B, verdict, stacks []byte) {
	var ours struct {
		Valid bool
		Hands []struct {
			ID     string
			Stacks []float64 `json:"finishing_stacks"`
		}
	}
	var theirs [][]float64
	if json.Unmarshal(verdict, &ours) != nil || json.Unmarshal(stacks, &theirs) != nil || !ours.Valid || len(theirs) == 0 || len(ours.Hands) != len(theirs) {
		b.Fatalf("the answers cannot be paired:\n%.300s\n%.300s", verdict, stacks)
	}
	for i, hand := range ours.Hands {
		if !slices.Equal(hand.Stacks, theirs[i]) {
			b.Fatalf("hand %s ends with %v, and in PokerKit with %v", hand.ID, hand.Stacks, theirs[i])
		}
	}
}
