package cli

import (
	"cmp"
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
	// Valid is false if any hand is, and else null if any hand's is.
	Valid *bool         `json:"valid"`
	Error string        `json:"error,omitempty"` // of the first hand that makes it so
	Hands []handVerdict `json:"hands"`
}

type handVerdict struct {
	ID    string `json:"id"`
	Valid *bool  `json:"valid"` // null for a variant that cannot be checked
	// Stacks are computed, and null for a hand that could not be played out.
	Stacks []phh.Amount `json:"finishing_stacks"`
	// Recorded are the file's own stacks, given only where they differ.
	Recorded []phh.Amount `json:"recorded_stacks,omitempty"`
	Note     string       `json:"note,omitempty"`
	Error    string       `json:"error,omitempty"`

	recorded bool // the file records stacks
}

// verifyPHH replays every hand in the text of a .phh or .phhs file.
func (a *app) verifyPHH(path string, text []byte) error {
	hands, err := phh.Parse(text)
	if err != nil {
		return textfile.In(path, err)
	}
	verdict := phhVerdict{Valid: new(true), Hands: make([]handVerdict, len(hands))}
	var invalid, unchecked error // the first of each
	for i := range hands {
		outcome := hands[i].Replay()
		verdict.Hands[i] = a.judgeHand(&hands[i], outcome)
		if outcome.Unchecked {
			unchecked = cmp.Or(unchecked, outcome.Err)
		} else {
			invalid = cmp.Or(invalid, outcome.Err)
		}
	}
	var exit error
	switch {
	case invalid != nil:
		verdict.Valid, verdict.Error, exit = new(false), lang.Of(invalid).In(a.lang), errNo
	case unchecked != nil:
		verdict.Valid, verdict.Error, exit = nil, lang.Of(unchecked).In(a.lang), textfile.In(path, unchecked)
	}
	return cmp.Or(a.answer(verdict, verdict.report), exit)
}

func (a *app) judgeHand(hand *phh.Hand, outcome phh.Outcome) handVerdict {
	v := handVerdict{ID: hand.ID, Stacks: outcome.Stacks, Note: outcome.Custom.In(a.lang), recorded: hand.Finishing != nil}
	if outcome.Err != nil {
		v.Error = lang.Of(outcome.Err).In(a.lang)
	}
	if outcome.Unchecked {
		return v
	}
	if v.Valid = new(outcome.Err == nil); !*v.Valid || v.Note != "" {
		v.Recorded = hand.Finishing
	}
	return v
}

// listedHands is the most hands whose stacks the report prints.
const listedHands = 20

func (v phhVerdict) report(p *term.Printer) {
	var unchecked, invalid, asRecorded, oddChips, unrecorded int
	for _, hand := range v.Hands {
		switch {
		case hand.Valid == nil:
			unchecked++
		case !*hand.Valid:
			invalid++
		case !hand.recorded:
			unrecorded++
		case hand.Note != "":
			oddChips++
		default:
			asRecorded++
		}
		if hand.Error != "" {
			p.Line(lang.Same(hand.Error))
		} else if len(v.Hands) <= listedHands {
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
	count(unchecked, "of another variant, and not checked", "手是其他玩法，未核对")
	p.Linef("%s Hands: %d", "%s共 %d 手牌", v.headline(), len(v.Hands))
	p.Table("rl", rows)
}

func (v phhVerdict) headline() lang.Text {
	switch {
	case v.Valid == nil:
		return lang.T("Not all checked.", "未能全部核对。")
	case *v.Valid:
		return lang.T("Valid.", "有效。")
	}
	return lang.T("Not valid.", "无效。")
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
