package cli

import (
	"path/filepath"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem"
	"github.com/fairtable/fairtable/internal/games/holdem/phh"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// phhVerdict is what verify says of a file of poker hands.
type phhVerdict struct {
	Valid bool          `json:"valid"`
	Error string        `json:"error,omitempty"` // the first invalid hand's
	Hands []handVerdict `json:"hands"`
}

type handVerdict struct {
	ID    string `json:"id"`
	Valid bool   `json:"valid"`
	// Stacks are computed, and null for a hand that could not be played out.
	Stacks []phh.Amount `json:"finishing_stacks"`
	// Recorded are the file's own stacks, given only where they differ.
	Recorded []phh.Amount `json:"recorded_stacks,omitempty"`
	Note     string       `json:"note,omitempty"`
	Error    string       `json:"error,omitempty"`

	checked bool // the file records stacks
}

// verifyPHH replays every hand in the text of a .phh or .phhs file.
func (a *app) verifyPHH(path string, text []byte) error {
	hands, err := phh.Parse(text)
	if err != nil {
		return textfile.In(path, err)
	}
	verdict := phhVerdict{Valid: true, Hands: make([]handVerdict, len(hands))}
	for i := range hands {
		hand := a.judgeHand(&hands[i])
		if verdict.Hands[i] = hand; verdict.Valid && !hand.Valid {
			verdict.Valid, verdict.Error = false, hand.Error
		}
	}
	if err := a.answer(verdict, verdict.report); err != nil || verdict.Valid {
		return err
	}
	return errNo
}

func (a *app) judgeHand(hand *phh.Hand) handVerdict {
	outcome := hand.Replay()
	v := handVerdict{
		ID: hand.ID, Valid: outcome.Err == nil, Stacks: outcome.Stacks,
		Note: outcome.Custom.In(a.lang), checked: hand.Finishing != nil,
	}
	if outcome.Err != nil {
		v.Error = lang.Of(outcome.Err).In(a.lang)
	}
	if !v.Valid || v.Note != "" {
		v.Recorded = hand.Finishing
	}
	return v
}

// listedHands is the most hands whose stacks the report prints.
const listedHands = 20

func (v phhVerdict) report(p *term.Printer) {
	var invalid, asRecorded, oddChips, unrecorded int
	for _, hand := range v.Hands {
		switch {
		case !hand.Valid:
			invalid++
			p.Line(lang.Same(hand.Error))
			continue
		case !hand.checked:
			unrecorded++
		case hand.Note != "":
			oddChips++
		default:
			asRecorded++
		}
		if len(v.Hands) <= listedHands {
			p.Linef("hand %.40s: finishing stacks %s", "第 %.40s 手：最终筹码 %s", hand.ID, phh.Join(hand.Stacks))
		}
	}
	var rows [][]any
	count := func(hands int, en, zh string) {
		if hands > 0 {
			rows = append(rows, []any{hands, lang.Text{EN: en, ZH: zh}})
		}
	}
	count(asRecorded, "settled as recorded", "手结算与记录一致")
	count(oddChips, "settled as recorded, but with odd chips split by another custom", "手结算与记录一致，只是零头按另一种惯例分配")
	count(unrecorded, "played legally, with no recorded stacks to compare", "手过程合法，但没有记录最终筹码可供核对")
	count(invalid, "invalid", "手无效")
	if v.Valid {
		p.Linef("Valid. Hands replayed: %d", "有效。共重放 %d 手牌", len(v.Hands))
	} else {
		p.Linef("Not valid. Hands replayed: %d", "无效。共重放 %d 手牌", len(v.Hands))
	}
	p.Table("rl", rows)
}

// exportPHH writes a hold'em match in the form that path's extension names: a
// .phh file holds one hand, and a .phhs file any number.
func exportPHH(path string, match game.State) ([]byte, error) {
	hands, err := holdem.Hands(match)
	switch {
	case err != nil:
		return nil, err
	case !strings.EqualFold(filepath.Ext(path), ".phh"):
		return phh.EncodeAll(hands)
	case len(hands) > 1:
		return nil, lang.Errorf("a .phh file holds one hand; use .phhs for %d", ".phh 文件只能存一手牌；%d 手牌请用 .phhs", len(hands))
	}
	return hands[0].Encode()
}
