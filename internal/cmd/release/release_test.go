package main

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// folderOf makes a folder in which each file holds "text of" and its name.
func folderOf(t *testing.T, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte("text of "+name), 0o666))
	}
	return dir
}

func contents(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	check(t, err)
	found := map[string]string{}
	for _, entry := range entries {
		found[entry.Name()] = read(t, dir, entry.Name())
	}
	return found
}

func read(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"":                          "give one version",
		"1.2.3":                     "give one version",
		"v1.2":                      "give one version",
		"v1.2.3/../x":               "give one version",
		"v1.2.3 -targets linux":     "after any flags",
		"-targets linux/386 v1.2.3": `no target "linux/386"`,
		"-targets linux, v1.2.3":    `no target ""`,
		"-out . v1.2.3":             "no part of release v1.2.3",
	} {
		wantError(t, run(t.Context(), strings.Fields(args), io.Discard), want)
	}
}

func TestTargetsArePickedOnceAndInOrder(t *testing.T) {
	got, err := pickTargets("Windows, linux/arm64,windows/amd64")
	if want := "[linux/arm64 windows/amd64 windows/arm64]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

func TestEveryLicenceOnTheWayToALinkedPackageIsKept(t *testing.T) {
	kept := []string{"License.txt", "LICENSE-3RD-PARTY.md", "NOTICE", "PATENTS", "a/COPYING", "a/b/LICENSE"}
	left := []string{"license_test.go", "license.go", "notice.go", "README.md", "unlinked/LICENSE"}
	dir := folderOf(t, slices.Concat(kept, left)...)
	text, err := component{dir: dir, packages: []string{filepath.Join(dir, "a", "b"), dir}}.licences()
	check(t, err)
	for _, name := range slices.Concat(kept, left) {
		if times := strings.Count(text, "text of "+name+"\n"); times > 1 || times == 1 != slices.Contains(kept, name) {
			t.Errorf("%s is there %d times", name, times)
		}
	}
}

func TestAModuleWithNoLicenceCannotBeShipped(t *testing.T) {
	dir := folderOf(t, "NOTICE", "license.go", "part/LICENSE")
	check(t, os.WriteFile(filepath.Join(dir, "COPYING"), []byte("\n"), 0o666))
	_, err := component{title: "example.com/m@v1.0.0", dir: dir, packages: []string{filepath.Join(dir, "part")}}.licences()
	wantError(t, err, "example.com/m@v1.0.0 has no licence file")
}

func TestWindowsGetsAZip(t *testing.T) {
	windows := target{"windows", "arm64"}
	archive, err := pack(windows, "v1.2.3", []file{{windows.programName(), []byte("MZ"), true}, {"docs/a.md", []byte("中文"), false}})
	check(t, err)
	opened, err := zip.NewReader(bytes.NewReader(archive.data), int64(len(archive.data)))
	check(t, err)
	listing := []string{archive.name}
	for _, f := range opened.File {
		data, err := fs.ReadFile(opened, f.Name)
		check(t, err)
		listing = append(listing, fmt.Sprintf("%s %v %d %s", f.Name, f.Mode(), f.Modified.Year(), data))
	}
	if got, want := strings.Join(listing, "\n"), `fairtable_v1.2.3_windows_arm64.zip
fairtable_v1.2.3_windows_arm64/fairtable.exe -rwxr-xr-x 2000 MZ
fairtable_v1.2.3_windows_arm64/docs/a.md -rw-r--r-- 2000 中文`; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyAnEarlierRunOfTheSameVersionIsReplaced(t *testing.T) {
	const linux, windows = "fairtable_v1.2.3_linux_amd64.tar.gz", "fairtable_v1.2.3_windows_amd64.zip"
	dir := folderOf(t, checksumsName, linux, windows)
	before := contents(t, dir)
	wantError(t, folder{dir, "v1.2.4"}.publish(nil), "no part of release v1.2.4")
	if !maps.Equal(contents(t, dir), before) {
		t.Error("another version's files were touched")
	}

	check(t, folder{dir, "v1.2.3"}.publish([]file{{name: linux, data: []byte("new")}}))
	want := map[string]string{linux: "new", checksumsName: fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte("new")), linux)}
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// interrupting is a log whose first line is a Ctrl-C.
type interrupting func()

func (cancel interrupting) Write(line []byte) (int, error) {
	cancel()
	return len(line), nil
}

func TestAnInterruptedRunLeavesTheEarlierOne(t *testing.T) {
	dir := folderOf(t, checksumsName, "fairtable_v1.2.3_linux_amd64.tar.gz")
	before := contents(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	wantError(t, run(ctx, []string{"-out", dir, "v1.2.3"}, interrupting(cancel)), "interrupted")
	if after := contents(t, dir); !maps.Equal(after, before) {
		t.Errorf("%q became %q", before, after)
	}
}
