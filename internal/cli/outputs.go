package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Annotations for [app.checkOutputs].
const (
	anOutput = "an-output" // of a flag
	// of a command whose arguments may include its own last result, as *.json does
	rereadsOutput = "rereads-output"
)

// outputFlag adds a flag that names a file to write.
func outputFlag(flags *pflag.FlagSet, to *string, name, usage string) {
	flags.StringVar(to, name, "", usage)
	flags.Lookup(name).Annotations = map[string][]string{anOutput: nil}
}

// checkOutputs holds every [outputFlag] of a command against the other files that it is given.
func (a *app) checkOutputs(cmd *cobra.Command, args []string) error {
	outputs, inputs := []string{}, []string{a.config.path}
	if _, rereads := cmd.Annotations[rereadsOutput]; !rereads {
		inputs = append(inputs, slices.DeleteFunc(slices.Clone(args), isMissing)...) // an argument may be any word
	}
	var transcript string // which is added to, not replaced
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		switch _, written := f.Annotations[anOutput]; {
		case written:
			outputs = append(outputs, f.Value.String())
		case f.Name == "transcript":
			transcript = f.Value.String()
		case f.Changed && takesFile(f):
			inputs = append(inputs, f.Value.String())
		}
	})
	return cmp.Or(spareInputs(transcript, inputs), checkReports(outputs, append(inputs, transcript)...))
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

// checkReports finds out before the work, not after it, that a report cannot be
// written. A report replaces a file of its name, but never one of the command's
// inputs or another of its reports. An empty path names no file.
func checkReports(reports []string, inputs ...string) error {
	for i, path := range reports {
		isIt := func(other string) bool { return sameFile(path, other) }
		switch overInput := spareInputs(path, inputs); {
		case path == "":
		case path == "-":
			return lang.Errorf("what is written needs a file name; standard output has the result", "要写入的内容需要文件名；标准输出用于显示结果")
		case overInput != nil:
			return overInput
		case slices.ContainsFunc(reports[:i], isIt):
			return lang.Errorf("%s: is named for two outputs", "%s：两项输出用了同一个文件名", path)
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
		return lang.Errorf("%s is an input of this command; give the output another name", "%s 是本命令的输入文件；请给输出换个文件名", report)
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
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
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
		return os.SameFile(first, second) && first.Mode()&fs.ModeDevice == 0 // nothing is lost in /dev/null
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
