package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Limits on one import. They are far above a store's 130 or so details, and stop
// an import of a whole disk.
const (
	maxReplyFiles = 5000
	maxAllReplies = 20_000
)

var errTooManyFiles = lang.Errorf("more than the limit of %d files", "文件数超过 %d 个的上限", maxReplyFiles)

// readReplies parses the named files, and those in the named folders.
func (a *app) readReplies(paths []string, f menuImportFlags) ([]mapping.Input, error) {
	files, err := listFiles(paths)
	if err != nil {
		return nil, err
	}
	var inputs []mapping.Input
	for _, path := range files {
		if sameFile(path, f.aliases) {
			continue
		}
		replies, err := a.readReplyFile(path, slices.Contains(paths, path))
		if err != nil {
			return nil, err
		}
		if sameFile(path, f.out) {
			if _, err := load(a, path, order.ParseMenu); err != nil {
				return nil, lang.Errorf("--out would overwrite %s, which is one of the files to import", "--out 会覆盖 %s，而它是要导入的文件之一", path)
			}
			continue // the last import's result
		}
		if len(inputs)+len(replies) > maxAllReplies {
			return nil, lang.Errorf("%s: with it, the files hold more than the limit of %d replies", "%s：加上它，各文件中的响应共超过 %d 条的上限", path, maxAllReplies)
		}
		for _, r := range replies {
			inputs = append(inputs, mapping.Input{Reply: r, Source: path})
		}
	}
	return inputs, nil
}

// readReplyFile refuses a damaged reply. A file that is no reply at all is
// refused only if the user named it, since folders hold other things too.
func (a *app) readReplyFile(path string, named bool) ([]reply.Reply, error) {
	text, err := a.read(path)
	if err != nil && !named {
		return []reply.Reply{{Body: reply.Other{What: lang.T("unreadable (%v)", "无法读取的文件（%v）", err)}}}, nil
	} else if err != nil {
		return nil, err
	}
	replies, err := reply.Parse(text)
	if errors.Is(err, reply.ErrNotReply) && !named {
		return []reply.Reply{{Body: reply.Other{What: lang.T("no reply from McDonald's MCP server", "与麦当劳 MCP 响应无关的文件")}}}, nil
	}
	return replies, textfile.In(path, err)
}

// listFiles replaces each folder by the files in and below it, hidden ones aside.
func listFiles(paths []string) ([]string, error) {
	var files []string
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			files = append(files, root)
			continue
		}
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			path := filepath.Join(root, name)
			switch hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), "."); {
			case err != nil:
				return textfile.In(path, err)
			case hidden && entry.IsDir():
				return fs.SkipDir
			case len(files) >= maxReplyFiles:
				return textfile.In(root, errTooManyFiles)
			case !hidden && (entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink):
				files = append(files, path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) > maxReplyFiles {
		return nil, errTooManyFiles
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
