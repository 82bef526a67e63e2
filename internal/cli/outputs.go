package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// checkReports finds out before the work, not after it, that a report cannot be
// written. A report replaces a file of its name, but never one of the command's
// inputs or another of its reports. An empty path names no file.
func checkReports(reports []string, inputs ...string) error {
	for i, path := range reports {
		isIt := func(other string) bool { return sameFile(path, other) }
		switch overInput := spareInputs(path, inputs); {
		case path == "":
		case path == "-":
			return lang.Errorf("a report takes a file name; standard output has the result", "报告需要文件名；标准输出用于显示结果")
		case overInput != nil:
			return overInput
		case slices.ContainsFunc(reports[:i], isIt):
			return lang.Errorf("%s: is named for two reports", "%s：两份报告用了同一个文件名", path)
		default:
			if err := checkWritable(path); err != nil {
				return textfile.In(path, err)
			}
		}
	}
	return nil
}

func spareInputs(report string, inputs []string) error {
	if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(report, input) }) {
		return lang.Errorf("%s is an input of this command; give the report another name", "%s 是本命令的输入文件；请给报告换个文件名", report)
	}
	return nil
}

func checkWritable(path string) error {
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return lang.Errorf("it is a folder", "这是一个文件夹")
	case err == nil && !info.Mode().IsRegular():
		return nil // a device or a pipe
	}
	trial, err := os.CreateTemp(filepath.Dir(path), ".fairtable-")
	if errors.Is(err, os.ErrNotExist) {
		return lang.Errorf("its folder does not exist", "所在的文件夹不存在")
	}
	if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// sameFile reports whether two paths name one file, which need not exist yet.
func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(first, second)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
