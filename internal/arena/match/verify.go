package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// A Fault is proof that a record is not valid. Any other error from Decode,
// Verify or Replay means that the record could not be checked.
type Fault struct {
	Move   int       // counted from 1, or 0 if no one move is at fault
	Seat   game.Seat // of that move
	Reason lang.Text
}

func (f *Fault) Error() string { return f.Reason.EN }

// Text returns the reason in both languages.
func (f *Fault) Text() lang.Text { return f.Reason }

func faultf(en, zh string, args ...any) error { return &Fault{Reason: lang.T(en, zh, args...)} }

// moveFault blames the entry at index i of a log.
func (h Header) moveFault(i int, e Entry, cause error) error {
	name := "?"
	if h.has(e.Seat) {
		name = h.Players[e.Seat]
	}
	return &Fault{Move: i + 1, Seat: e.Seat, Reason: lang.T(
		"move %d, %.200s by seat %d (%.60s): %v", "第 %[1]d 步，%[3]d 号座位（%.60[4]s）的 %.200[2]s：%[5]v", i+1, e.Move, e.Seat, name, cause)}
}

// Decode reads a record, and checks that its hashes show no change.
func Decode(data []byte) (Record, error) {
	r, unread := parse(data)
	if version := formatOf(data); version > format && (unread != nil || !r.sealedAs(format)) {
		return Record{}, lang.Errorf("the record has format %d, and this program reads format %d; it needs a newer Fairtable",
			"记录的格式版本是 %d，本程序只能读取版本 %d；请升级 Fairtable", version, format)
	}
	if unread != nil {
		return Record{}, faultf("not a whole match record: %v", "不是完整的对局记录：%v", unread)
	}
	return r, r.checkChain()
}

// parse takes the moves one by one, as a long match has more of them than
// strictjson allows in a list.
func parse(data []byte) (Record, error) {
	var file struct {
		Record
		Moves json.RawMessage `json:"moves" required:"true"`
	}
	if err := strictjson.Decode(data, &file); err != nil {
		return Record{}, err
	}
	if file.Moves[0] != '[' {
		return Record{}, lang.Errorf("moves must be a list", "moves 必须是列表")
	}
	r, list := file.Record, json.NewDecoder(bytes.NewReader(file.Moves))
	for _, err := list.Token(); list.More(); {
		var text json.RawMessage
		var entry Entry
		if cmp.Or(err, list.Decode(&text)) != nil || strictjson.Decode(text, &entry) != nil {
			return Record{}, lang.Errorf("move %d, %.200s, is not a seat, a move and a hash", "第 %d 步 %.200s 不是由 seat、move 和 hash 组成的", len(r.Moves)+1, text)
		}
		r.Moves = append(r.Moves, entry)
	}
	return r, nil
}

func formatOf(data []byte) int {
	var head struct{ Format int }
	_ = json.Unmarshal(data, &head) // what is unreadable has no format
	return head.Format
}

// sealedAs reports whether the header was hashed with this format in it.
func (r Record) sealedAs(version int) bool {
	r.Format = version
	return link("").next(r.Header).short() == r.HeaderHash
}

func (r Record) checkChain() error {
	chain := link("").next(r.Header)
	if chain.short() != r.HeaderHash {
		return faultf("the header does not match its hash: the game, options, seed or players were changed",
			"记录头与其哈希不符：游戏、选项、种子或玩家被改动过")
	}
	for i, entry := range r.Moves {
		stored := entry.Hash
		entry.Hash = ""
		if chain = chain.next(entry); chain.short() != stored {
			return r.moveFault(i, entry, lang.Errorf("it does not match its hash: it was changed or added, or the move before it was removed",
				"与其哈希不符：这一步被改动或是后加的，也可能前一步被删掉了"))
		}
	}
	if string(chain.next(r.Result)) != r.Hash {
		return faultf("the last hash does not match: the result was changed, or moves after move %d were removed",
			"末尾的哈希不符：结果被改动过，或第 %d 步之后的着法被删掉了", len(r.Moves))
	}
	if r.sealUsage() != r.UsageHash {
		return faultf("the usage does not match its hash: it was changed, added or removed", "用量与其哈希不符：被改动、添加或删除过")
	}
	return nil
}

// Verify replays a decoded record of g, and checks its result.
func Verify(g game.Game, r Record) (*Match, error) {
	m, err := Replay(g, r.Header, r.Moves)
	if err != nil {
		return nil, err
	}
	switch got := m.Result(); {
	case got == nil && r.Result == nil:
	case got == nil:
		return nil, faultf("there is a result, but the match is not over after move %d", "记录里有结果，但第 %d 步之后对局并未结束", len(r.Moves))
	case r.Result == nil:
		return nil, faultf("the match is over, but there is no result", "对局已经结束，但记录里没有结果")
	case !bytes.Equal(outcome(*got), outcome(*r.Result)):
		return nil, faultf("the result is %.300s, but the moves give %s", "记录的结果是 %.300s，但重放得到 %s", outcome(*r.Result), outcome(*got))
	}
	if err := r.checkUsage(); err != nil {
		return nil, err
	}
	m.usage = slices.Clone(r.Usage)
	return m, nil
}

// outcome is a result without its wording, which may improve under the same rules.
func outcome(r game.Result) []byte {
	return compact(struct {
		game.Result
		Summary any `json:"summary,omitempty"`
	}{Result: r})
}

// RulesOf returns a game as it is or was at a version of its rules, if it keeps that one.
func RulesOf(g game.Game, version int) (rules game.Game, kept bool) {
	if i := slices.IndexFunc(g.Earlier, func(was game.Game) bool { return was.Version == version }); i >= 0 {
		return g.Earlier[i], true
	}
	return g, g.Version == version
}

// Replay plays a log again, under the version of g's rules that the header names,
// and returns the match ready to go on. It does not look at the entries' hashes.
func Replay(g game.Game, h Header, log []Entry) (*Match, error) {
	rules, kept := RulesOf(g, h.Rules)
	if h.Game != g.ID || !kept {
		return nil, lang.Errorf("the record needs version %d of the rules of %.40s, and this program has version %d of %s",
			"记录需要 %.40[2]s 的第 %[1]d 版规则，而本程序有的是 %[4]s 的第 %[3]d 版", h.Rules, h.Game, g.Version, g.ID)
	}
	m, err := New(rules, h.Players, h.Options, h.Seed)
	if err != nil {
		return nil, faultf("the header: %v", "记录头：%v", err)
	}
	if h.Format != format || !maps.Equal(m.header.Options, h.Options) {
		return nil, faultf("the header is not as Fairtable writes it", "记录头不是 Fairtable 写出的形式")
	}
	for i, entry := range log {
		if err := m.repeat(entry); err != nil {
			return nil, h.moveFault(i, entry, err)
		}
	}
	return m, nil
}

func (m *Match) repeat(logged Entry) (err error) {
	var made Entry
	if logged.Forced == "" {
		made, err = m.Play(logged.Seat, logged.Move)
	} else {
		made, err = m.Force(logged.Seat, logged.Forced)
	}
	if err == nil && made.Move != logged.Move && !bytes.Equal(sorted(made.Move), sorted(logged.Move)) {
		return lang.Errorf("the rules would have logged %s", "按规则应记为 %s", made.Move)
	}
	return err
}
