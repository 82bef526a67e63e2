package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games/holdem/phh"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "verify RECORD",
		Short:   a.tr("Replay the record of a match or duel, or a poker hand history, and check it", "重放对局记录、对决记录或扑克手牌历史，并核对"),
		Example: "  fairtable verify match.json\n  fairtable verify hands.phhs --json",
		Args:    arguments(1, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.verify(cmd.Context(), args[0]) },
	}
}

func (a *app) verify(ctx context.Context, path string) error {
	if isPHH(path) {
		text, err := a.read(path)
		if err != nil {
			return err
		}
		return a.verifyPHH(path, text)
	}
	text, err := a.readRecord(path)
	if err != nil {
		return textfile.In(path, err)
	}
	switch {
	case duel.IsRecord(text):
		return a.verifyDuel(ctx, path, text)
	case phh.Resembles(text):
		return a.verifyPHH(path, text)
	}
	return a.verifyMatch(path, text)
}

func (a *app) verifyMatch(path string, text []byte) error {
	record, err := a.replayRecord(text)
	if fault, invalid := errors.AsType[*match.Fault](err); invalid {
		return a.reportFault(path, fault)
	}
	if err != nil {
		return textfile.In(path, err)
	}
	verdict := struct {
		Valid    bool `json:"valid"`
		Finished bool `json:"finished"`
		matchReport
	}{true, record.Result != nil, reportOf(record)}
	return a.answer(verdict, func(p *term.Printer) {
		p.Linef("%s is valid: its hashes agree and it replays (%s, moves: %d).", "%s 有效：哈希一致，重放无误（%s，共 %d 步）。", path, record.Game, len(record.Moves))
		if !verdict.Finished {
			p.Linef("The match was stopped before its end, and has no result.", "对局中途停止，没有结果。")
		}
		verdict.print(p)
	})
}

func isPHH(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".phh" || extension == ".phhs"
}

// maxRecord is above the longest match that play can write, which is more than
// other files may hold.
const maxRecord = 128 << 20

func (a *app) readRecord(path string) ([]byte, error) {
	in := a.input
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	data, err := textfile.ReadLargeJSON(in, maxRecord)
	if text, undecodable := textfile.Decode(data); undecodable == nil {
		data = textfile.Unfence(text) // otherwise the record is damaged, and its reader says so
	}
	return data, err
}

func (a *app) replayRecord(text []byte) (match.Record, error) {
	record, err := match.Decode(text)
	if err != nil {
		return record, err
	}
	g, err := a.games.Find(record.Game)
	if err != nil {
		return record, err
	}
	m, err := match.Verify(g, record)
	if err == nil {
		record.Result = m.Result() // in the rules' own words, not the file's
	}
	return record, err
}

func (a *app) reportFault(path string, fault *match.Fault) error {
	verdict := struct {
		Valid bool       `json:"valid"`
		Error string     `json:"error"`
		Move  int        `json:"move,omitempty"`
		Seat  *game.Seat `json:"seat,omitempty"`
	}{Error: fault.Reason.In(a.lang), Move: fault.Move}
	if fault.Move > 0 {
		verdict.Seat = &fault.Seat
	}
	if err := a.answer(verdict, func(p *term.Printer) { p.Linef("%s is not valid: %v", "%s 无效：%v", path, fault) }); err != nil {
		return err
	}
	return errNo
}
