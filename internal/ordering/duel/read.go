package duel

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/fairtable/fairtable/internal/ordering/score"
)

// points reads what [score.Points] writes.
type points float64

func (p points) exact() score.Points { return score.Points(math.Round(100 * float64(p))) }

// ReadRecord decodes a record that Fairtable itself stored. It takes the figures
// on trust; for a record from elsewhere, see [Duel.Verify].
func ReadRecord(data []byte) (*Record, error) {
	var stored struct {
		Record
		Entries []struct {
			Entry
			Score points `json:"score"`
			Parts []struct {
				score.Part
				Points points `json:"points"`
			} `json:"scores"`
		} `json:"entries"`
	}
	if err := json.Unmarshal(data, &stored); err != nil {
		return nil, err
	}
	if stored.Format != RecordFormat {
		return nil, fmt.Errorf("duel: a record of format %.40q", stored.Format)
	}
	for _, e := range stored.Entries {
		if e.Card != nil {
			e.Card.Eligible, e.Card.Score = e.Eligible, e.Score.exact()
			for _, p := range e.Parts {
				p.Part.Points = p.Points.exact()
				e.Card.Parts = append(e.Card.Parts, p.Part)
			}
			e.rate(e.Card)
		}
		stored.Record.Entries = append(stored.Record.Entries, e.Entry)
	}
	return &stored.Record, nil
}
