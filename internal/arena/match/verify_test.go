package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/gomoku"
)

func check(g game.Game, data []byte) (*Match, error) {
	record, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return Verify(g, record)
}

var place = game.Range{Action: "place"}.At

// short is a game that Black wins along the top row, in nine moves.
func short(t testing.TB) Record {
	t.Helper()
	m := begin(t, gomoku.Game, "1")
	for i, p := range []int{0, 100, 1, 120, 2, 140, 3, 160, 4} {
		if _, err := m.Play(game.Seat(i%2), place(p)); err != nil {
			t.Fatal(err)
		}
	}
	return m.Record()
}

// forge gives an edited record the hashes that it should have.
func forge(r *Record) {
	chain := link("").next(r.Header)
	r.HeaderHash = chain.short()
	for i := range r.Moves {
		r.Moves[i].Hash = ""
		chain = chain.next(r.Moves[i])
		r.Moves[i].Hash = chain.short()
	}
	r.Hash = string(chain.next(r.Result))
}

// Each edit is found by the hashes. If those are forged too, replay still finds
// every edit that does not tell of some other legal match.
func TestTampering(t *testing.T) {
	const header, last, anotherMatch = "the header does not match", "the last hash does not match", ""
	for name, c := range map[string]struct {
		edit           func(*Record)
		edited, forged string
	}{
		"seed":            {func(r *Record) { r.Seed[0]++ }, header, anotherMatch},
		"option":          {func(r *Record) { r.Options["rule"] = "renju" }, header, anotherMatch},
		"bad option":      {func(r *Record) { r.Options["rule"] = "go" }, header, "the header: option rule"},
		"missing option":  {func(r *Record) { delete(r.Options, "rule") }, header, "not as Fairtable writes it"},
		"players swapped": {func(r *Record) { slices.Reverse(r.Players) }, header, anotherMatch},
		"player added":    {func(r *Record) { r.Players = append(r.Players, "cy") }, header, "takes 2 players"},
		"older format":    {func(r *Record) { r.Format = 0 }, header, "not as Fairtable writes it"},
		"legal move":      {func(r *Record) { r.Moves[3].Move = place(121) }, `move 4, {"action":"place","amount":121} by seat 1 (小波)`, anotherMatch},
		"illegal move":    {func(r *Record) { r.Moves[3].Move = place(0) }, "move 4,", "by seat 1 (小波): a1 (0, 0) already has a stone"},
		"smuggled text":   {func(r *Record) { r.Moves[0].Move = `{"action":"place","amount":0,"x":1}` }, "move 1,", "would have logged"},
		"wrong seat":      {func(r *Record) { r.Moves[2].Seat = 1 }, "move 3,", "not your turn"},
		"no such seat":    {func(r *Record) { r.Moves[2] = Entry{Seat: 7, Move: game.Resignation, Hash: "0"} }, "seat 7 (?)", "no seat 7"},
		"false timeout":   {func(r *Record) { r.Moves[2].Forced = Timeout }, "move 3,", `would have logged {"action":"resign"}`},
		"false reason":    {func(r *Record) { r.Moves[2].Forced = "rain" }, "move 3,", "no reason to force"},
		"moves swapped":   {func(r *Record) { r.Moves[1], r.Moves[3] = r.Moves[3], r.Moves[1] }, "move 2,", anotherMatch},
		"move removed":    {func(r *Record) { r.Moves = slices.Delete(r.Moves, 1, 2) }, "move 2,", "not your turn"},
		"truncated":       {func(r *Record) { r.Moves = r.Moves[:8] }, last, "not over after move 8"},
		"made unfinished": {func(r *Record) { r.Moves, r.Result = r.Moves[:8], nil }, last, anotherMatch},
		"extended":        {func(r *Record) { r.Moves = append(r.Moves, r.Moves[7]) }, "move 10,", "the match is over"},
		"score":           {func(r *Record) { r.Result.Scores[1] = 0 }, last, `but the moves give {"scores":[10,-10]`},
		"winner":          {func(r *Record) { r.Result.Winners[0] = 1 }, last, "but the moves give"},
		"summary":         {func(r *Record) { r.Result.Summary.EN = "White wins." }, last, anotherMatch},
		"result removed":  {func(r *Record) { r.Result = nil }, last, "there is no result"},
	} {
		t.Run(name, func(t *testing.T) {
			r := short(t)
			c.edit(&r)
			wantFault(t, r.Encode(), c.edited)
			forge(&r)
			wantFault(t, r.Encode(), c.forged)
		})
	}
}

// wantFault wants no error for "".
func wantFault(t *testing.T, data []byte, want string) {
	t.Helper()
	_, err := check(gomoku.Game, data)
	if _, fault := errors.AsType[*Fault](err); want == "" && err != nil || want != "" && (!fault || !strings.Contains(err.Error(), want)) {
		t.Errorf("got %v, want the fault %q", err, want)
	}
}

func TestEveryChangedByteAndEveryCutIsAFault(t *testing.T) {
	data := bytes.TrimSpace(short(t).Encode())
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 2
		for _, spoilt := range [][]byte{flipped, data[:i]} {
			if _, err := check(gomoku.Game, spoilt); !errors.As(err, new(*Fault)) {
				t.Fatalf("at byte %d: got %v for\n%s", i, err, spoilt)
			}
		}
	}
}

func TestReformattingIsNoChange(t *testing.T) {
	var tree any
	if err := json.Unmarshal(short(t).Encode(), &tree); err != nil {
		t.Fatal(err)
	}
	text, err := json.MarshalIndent(tree, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	saved := strings.NewReplacer("\n", "\r\n", "小", `\u5c0f`, `"action": "place",`, "", `"amount": `, `"action": "pl\u0061ce", "amount": `).Replace(string(text))
	wantFault(t, []byte("\uFEFF"+saved), "")
}

func TestOtherVersionsAreUnknownNotInvalid(t *testing.T) {
	for want, edit := range map[string]func(*Record){
		"needs a newer Fairtable":      func(r *Record) { r.Format++ },
		"needs version 2 of the rules": func(r *Record) { r.Rules++ },
	} {
		r := short(t)
		edit(&r)
		wantFault(t, r.Encode(), "the header does not match")
		forge(&r)
		if _, err := check(gomoku.Game, r.Encode()); err == nil || errors.As(err, new(*Fault)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzVerify(f *testing.F) {
	original := short(f)
	f.Add(original.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := check(gomoku.Game, data); err == nil && m.Record().Hash != original.Hash {
			t.Errorf("a changed record passes:\n%s", data)
		}
		if r, err := parse(data); err == nil {
			forge(&r)
			if m, err := Verify(gomoku.Game, r); err == nil && len(m.log) != len(r.Moves) {
				t.Errorf("moves were skipped:\n%s", data)
			}
		}
	})
}
