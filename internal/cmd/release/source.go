package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	module      = "github.com/fairtable/fairtable"
	mainPackage = module + "/cmd/fairtable"
)

// shipped are the checkout's files in every archive, so that the README's links and commands work there.
var shipped = []string{
	"LICENSE", "README.md", "README.zh-CN.md", "CONTRIBUTING.md", "SECURITY.md",
	"docs/*.md", "docs/images/*.png", "docs/images/*.gif", "examples/*/*.json", "examples/*/*.csv",
}

// A source is a checkout, and the Go that builds it.
type source struct{ root, goRoot, goVersion string }

func findSource(ctx context.Context) (source, error) {
	out, err := source{}.runGo(ctx, nil, "env", "-json", "GOMOD", "GOROOT", "GOVERSION")
	if err != nil {
		return source{}, err
	}
	var env map[string]string
	if err := json.Unmarshal(out, &env); err != nil {
		return source{}, fmt.Errorf("go env: %w", err)
	}
	root := filepath.Dir(env["GOMOD"])
	if _, err := os.Stat(filepath.Join(root, "cmd", "fairtable")); err != nil {
		return source{}, fmt.Errorf("run this in a checkout of %s", module)
	}
	return source{root, env["GOROOT"], env["GOVERSION"]}, nil
}

// archive compiles last, since everything else fails sooner.
func (s source) archive(ctx context.Context, t target, version string) (file, error) {
	files, err := s.documents()
	if err != nil {
		return file{}, err
	}
	notices, err := s.notices(ctx, t)
	if err != nil {
		return file{}, err
	}
	program, err := s.compile(ctx, t, version)
	if err != nil {
		return file{}, err
	}
	return pack(t, version, append([]file{{t.programName(), program, true}, {noticesName, notices, false}}, files...))
}

func (s source) documents() (files []file, err error) {
	checkout := os.DirFS(s.root)
	for _, pattern := range shipped {
		names, _ := fs.Glob(checkout, pattern) // fails only for a bad pattern
		if len(names) == 0 {
			return nil, fmt.Errorf("the checkout has no %s", pattern)
		}
		for _, name := range names {
			data, err := fs.ReadFile(checkout, name)
			if err != nil {
				return nil, err
			}
			files = append(files, file{name: name, data: data})
		}
	}
	return files, nil
}

func (s source) compile(ctx context.Context, t target, version string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "fairtable-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, t.programName())
	env := append(t.environment(), "GOTMPDIR="+scratch) // an interrupted Go may leave its own files
	if _, err := s.runGo(ctx, env, "build", "-ldflags=-s -w -X "+module+"/internal/version.release="+version, "-o", program, mainPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

func (s source) runGo(ctx context.Context, env []string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = s.root, &complaints
	cmd.Env = append(cmd.Environ(), env...)
	// Killed at once, Go would leave its compilers running.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 10*time.Second
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(complaints.String()))
	}
	return out, nil
}
