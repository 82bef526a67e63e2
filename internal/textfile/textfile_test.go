package textfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

func TestAFolderIsCalledOne(t *testing.T) {
	if _, err := textfile.Read(t.TempDir()); err == nil || !strings.Contains(lang.Of(err).ZH, "文件夹") {
		t.Errorf("got %v", err)
	}
}

func TestTooLarge(t *testing.T) {
	if _, err := textfile.ReadAll(strings.NewReader(strings.Repeat("a", textfile.MaxSize+1))); err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestWriteReplacesAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	for _, text := range []string{"long and old", "new"} {
		if err := textfile.Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := textfile.Read(path)
	if files, _ := os.ReadDir(dir); string(got) != "new" || len(files) != 1 {
		t.Errorf("%q among %v", got, files)
	}
	if missing := filepath.Join(dir, "no", "out"); !strings.HasPrefix(textfile.Write(missing, nil).Error(), missing+": ") {
		t.Error("the error does not name the file")
	}
}

func TestWriteKeepsTheModeOfASharedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, 0o666), textfile.Write(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o666 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
}

func TestAnExitWaitsForTheFilesInHand(t *testing.T) {
	dir := t.TempDir()
	var atExit []os.DirEntry
	err := textfile.Together(func() error {
		textfile.WhenSettled(func() { atExit, _ = os.ReadDir(dir) })
		return errors.Join(textfile.Write(filepath.Join(dir, "a"), nil), textfile.Write(filepath.Join(dir, "b"), nil))
	})
	if err != nil || len(atExit) != 2 || atExit[0].Name() != "a" {
		t.Errorf("at the exit there were %v; %v", atExit, err)
	}
}

func TestCreateReplacesNothingAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path, broke := filepath.Join(dir, "new"), errors.New("broke")
	if err := textfile.CreateWith(path, func(*os.File) error { return broke }); !errors.Is(err, broke) {
		t.Errorf("a draft that could not be filled: %v", err)
	}
	err := textfile.CreateWith(path, func(*os.File) error { return textfile.Create(path, []byte("first")) })
	kept, _ := os.ReadFile(path)
	if all, _ := os.ReadDir(dir); !errors.Is(err, textfile.ErrExists) || string(kept) != "first" || len(all) != 1 {
		t.Errorf("a name taken meanwhile: %v, with %q in %v", err, kept, all)
	}
}
