package main

import (
	"archive/zip"
	"debug/buildinfo"
	"flag"
	"io/fs"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/testtool"
)

var install = flag.Bool("install", false, "install the last commit from a clone and from a local Git URL")

func runTool(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

var here = target{runtime.GOOS, runtime.GOARCH}

func TestTheArchiveForThisMachine(t *testing.T) {
	const version = "v1.2.3-rc.1"
	src, err := findSource(t.Context())
	check(t, err)
	_, noTar := exec.LookPath("tar")
	if _, noLicence := src.goItself().licences(); noTar != nil || noLicence != nil || !slices.Contains(allTargets, here) {
		testtool.Missing(t, "this needs tar, a Go with its licence, and one of %s", allTargets)
	}
	first, second := t.TempDir(), filepath.Join(t.TempDir(), "new", "folder")
	// In a process of its own, since the race detector slows compression many times over.
	tool := filepath.Join(t.TempDir(), "release.exe")
	runTool(t, "", here.environment(), "go", "build", "-o", tool)
	runTool(t, "", nil, tool, "-targets", here.String(), "-out", first, version)
	runTool(t, src.root, []string{"GOFLAGS=-tags=the_builders_own", "TZ=Asia/Shanghai"}, tool, "-targets", here.String(), "-out", second, version)
	if !maps.Equal(contents(t, first), contents(t, second)) {
		t.Error("a second run gave other bytes")
	}

	// Other people's programs must read what ours wrote.
	if _, err := exec.LookPath("sha256sum"); err == nil {
		runTool(t, first, nil, "sha256sum", "-c", checksumsName)
	}
	runTool(t, first, nil, "tar", "-xf", here.archiveName(version))
	dir := filepath.Join(first, here.folderName(version))
	program := filepath.Join(dir, here.programName())

	t.Run("notices", func(t *testing.T) { checkNotices(t, program, read(t, dir, noticesName)) })
	t.Run("first use", func(t *testing.T) {
		newUser(t, program, t.TempDir()).triesEverythingEmbedded(regexp.QuoteMeta(version))
	})
	t.Run("READMEs", func(t *testing.T) { runReadmes(t, program, dir) })
	t.Run("examples", func(t *testing.T) { runExamples(t, program, dir) })
}

// checkNotices holds the notices to the list of modules that the linker wrote.
func checkNotices(t *testing.T, program, notices string) {
	build, err := buildinfo.ReadFile(program)
	check(t, err)
	var linked []string
	for _, m := range build.Deps {
		linked = append(linked, m.Path+"@"+m.Version)
	}
	slices.Sort(linked)
	if listed := regexp.MustCompile(`(?m)^[^:\s]+@v\d\S+$`).FindAllString(notices, -1); !slices.Equal(listed, linked) {
		t.Errorf("the notices are for\n%s\nbut the program has\n%s", listed, linked)
	}
	for _, want := range []string{build.GoVersion, "The Go Authors", "Mozilla Public License", "--- LICENSE-SQLITE", "--- NOTICE", "## preact - ", "IANA Time Zone"} {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	for _, want := range []debug.BuildSetting{{Key: "CGO_ENABLED", Value: "0"}, {Key: "-trimpath", Value: "true"}} {
		if !slices.Contains(build.Settings, want) {
			t.Errorf("it was not built with %v", want)
		}
	}
}

func TestInstall(t *testing.T) {
	if !*install {
		t.Skip("it takes a minute; give -install")
	}
	src, err := findSource(t.Context())
	check(t, err)
	clone := filepath.Join(t.TempDir(), "fairtable")
	runTool(t, "", nil, "git", "clone", "--quiet", "--no-tags", src.root, clone)
	version := `v0\.0\.0-\d{14}-` + runTool(t, clone, nil, "git", "rev-parse", "HEAD")[:12]
	installAndTry := func(t *testing.T, dir, what string, env ...string) {
		bin := t.TempDir()
		// With -trimpath, what was compiled in another folder is used again.
		runTool(t, dir, append(env, "GOBIN="+bin, "GOFLAGS=-trimpath -modcacherw", "CGO_ENABLED=0"), "go", "install", what)
		newUser(t, filepath.Join(bin, here.programName()), t.TempDir()).triesEverythingEmbedded(version)
	}

	t.Run("from a clone", func(t *testing.T) { installAndTry(t, clone, "./cmd/fairtable") })
	t.Run("from a Git URL", func(t *testing.T) {
		// The usual module cache serves the dependencies, and is left without this commit.
		cache, usual := t.TempDir(), runTool(t, "", nil, "go", "env", "GOMODCACHE")
		installAndTry(t, t.TempDir(), mainPackage+"@latest",
			"GOMODCACHE="+cache, "GOPROXY="+fileURL(filepath.Join(usual, "cache", "download")), "GOSUMDB=off", "GOPRIVATE="+module,
			"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+fileURL(clone)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
		checkModuleZip(t, filepath.Join(cache, "cache", "download", module, "@v"), strings.Split(runTool(t, clone, nil, "git", "ls-files", "web/dist", "skills"), "\n"))
	})
}

func fileURL(path string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}

// checkModuleZip looks for files in the one zip that Go made in dir.
func checkModuleZip(t *testing.T, dir string, names []string) {
	zips, _ := filepath.Glob(filepath.Join(dir, "*.zip"))
	if len(zips) != 1 {
		t.Fatalf("the module's zips are %q", zips)
	}
	opened, err := zip.OpenReader(zips[0])
	check(t, err)
	defer opened.Close()
	for _, name := range names {
		if _, err := fs.Stat(opened, module+"@"+strings.TrimSuffix(filepath.Base(zips[0]), ".zip")+"/"+name); err != nil {
			t.Error(err)
		}
	}
}
