package cli

import (
	"path/filepath"
	"strings"

	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/games/holdem"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// checkRecordPath finds out before a match, not after it, that its record
// cannot have the form that the path asks for.
func checkRecordPath(m *match.Match, path string) error {
	switch header := m.Header(); {
	case isPHH(path) && header.Game != holdem.Game.ID:
		return lang.Errorf("only %s can be written as PHH; name a .json file", "只有 %s 能导出为 PHH；请改用 .json 文件", holdem.Game.ID)
	case strings.EqualFold(filepath.Ext(path), ".phh") && header.Options.Int("hands") > 1:
		return lang.Errorf("a .phh file holds one hand; use .phhs for more", ".phh 文件只能存一手牌；多手牌请用 .phhs")
	}
	return nil
}

func saveRecord(m *match.Match, path string) error {
	switch {
	case path == "":
		return nil
	case !isPHH(path):
		return textfile.Write(path, m.Record().Encode())
	}
	data, err := exportPHH(path, m.State())
	if err != nil {
		return textfile.In(path, err)
	}
	if textfile.Doubted(data) {
		data = append(data, "# UTF-8 ✓\n"...) // one character of three bytes settles it
	}
	return textfile.Write(path, data)
}

// saveUnfinished keeps the moves of a match that was stopped.
func (a *app) saveUnfinished(m *match.Match, path string) {
	if path == "" || len(m.Record().Moves) == 0 {
		return
	}
	if err := saveRecord(m, path); err != nil {
		a.warn(lang.Of(err))
		return
	}
	a.warn(lang.T("the unfinished match is saved in %s", "未完成的对局已保存到 %s", path))
}
