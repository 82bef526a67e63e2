// Package snapshot keeps a fetched menu's raw replies in a folder beside it, under
// a manifest of SHA-256 sums. The sums show an edit or a lost file. They are no
// signature: whoever can write the folder can write a manifest.
package snapshot

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

const (
	// Format is the version of the manifest and of the journal.
	Format = "snapshot/1"
	// ManifestName is the manifest's file in the folder.
	ManifestName = "manifest.json"
)

// A Manifest says what was fetched, and what each file held.
type Manifest struct {
	Format string `json:"format" required:"true"`
	source.Fetch
	// MenuHash is of the menu's content, so its file may be reformatted.
	MenuHash string `json:"menu_sha256" required:"true"`
	// Files gives each reply's sum, by its name.
	Files map[string]string `json:"sha256"`
}

// Folder is where the snapshot of a menu file is: store.snapshot for store.json.
func Folder(menuPath string) string {
	return strings.TrimSuffix(menuPath, ".json") + ".snapshot"
}

func sum(data []byte) string {
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:])
}

// Save writes a menu and its snapshot, in place of any that were there.
func Save(menuPath string, menu *order.Menu, fetch source.Fetch, replies []live.Saved) error {
	return textfile.Together(func() error { return save(menuPath, menu, fetch, replies) })
}

func save(menuPath string, menu *order.Menu, fetch source.Fetch, replies []live.Saved) error {
	folder := Folder(menuPath)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return textfile.In(folder, err)
	}
	before, _ := readManifest(folder) // without one there is nothing to clear away
	m := Manifest{Format, fetch, source.Hash(menu), map[string]string{}}
	for _, r := range replies {
		if err := textfile.Write(filepath.Join(folder, r.Name), r.Data); err != nil {
			return err
		}
		m.Files[r.Name] = sum(r.Data)
	}
	if err := write(filepath.Join(folder, ManifestName), m); err != nil {
		return err
	}
	if err := write(menuPath, menu); err != nil {
		return err
	}
	for name := range before.Files {
		if m.Files[name] == "" {
			_ = os.Remove(filepath.Join(folder, name)) // left behind, it is merely unused
		}
	}
	return nil
}

func write(path string, doc any) error {
	data, err := strictjson.Encode(doc)
	if err != nil {
		return err
	}
	return textfile.Write(path, data)
}

func readManifest(folder string) (Manifest, error) {
	path := filepath.Join(folder, ManifestName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return Manifest{}, fs.ErrNotExist
	}
	text, err := textfile.Read(path)
	if err != nil {
		return Manifest{}, err
	}
	var m Manifest
	if json.Unmarshal(text, &m) != nil || m.Format != Format || m.Store == "" {
		return Manifest{}, lang.Errorf("%s is not a manifest of format %s; a newer Fairtable may have written it", "%s 不是 %s 格式的清单；它可能由更新版本的 Fairtable 写入", path, Format)
	}
	for name := range m.Files {
		if name != filepath.Base(name) || !filepath.IsLocal(name) {
			return Manifest{}, lang.Errorf("%s names a file outside its folder", "%s 中的文件不在它的文件夹里", path)
		}
	}
	return m, nil
}

// Open sets the origin of a menu that was read from a file, and returns what its
// snapshot says of it; nil if the menu claims to have none. Only a menu whose
// snapshot is intact stays official.
func Open(menuPath string, menu *order.Menu, now time.Time) (*source.Live, error) {
	if menu.Origin == order.Mock || menu.Origin == order.Imported {
		return nil, nil
	}
	folder := Folder(menuPath)
	m, err := readManifest(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if menu.Origin = order.Imported; err != nil {
		return nil, err
	}
	var changed []lang.Text
	if source.Hash(menu) != m.MenuHash {
		changed = append(changed, lang.Same(filepath.Base(menuPath)))
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if !holds(filepath.Join(folder, name), m.Files[name]) {
			changed = append(changed, lang.Same(name))
		}
	}
	l := m.Live(now)
	if l.Altered = len(changed) > 0; l.Altered {
		l.Notes = append(l.Notes, lang.T("ALTERED snapshot: these no longer match their SHA-256 in the manifest, so the menu is shown as imported: %s.",
			"快照已被改动（ALTERED）：以下文件与清单中的 SHA-256 不符，因此菜单按导入数据显示：%s。", lang.List(changed[:min(len(changed), 5)]...)))
	} else {
		menu.Origin = order.OfficialSnapshot
	}
	return l, nil
}

func holds(path, want string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > textfile.MaxSize {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && sum(data) == want
}
