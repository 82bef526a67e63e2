package cli

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/ordering/benchmark"
	"github.com/fairtable/fairtable/internal/ordering/report"
	"github.com/fairtable/fairtable/internal/progress"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) benchmarkScoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "score RUN",
		Short:   a.tr("Score a stored run again under today's rules, asking no agent", "按现行规则给保存的运行记录重新评分，不调用任何智能体"),
		Example: "  fairtable benchmark score run.jsonl --html report.html",
		Args:    arguments(1, 1),
	}
	files := a.benchmarkFileFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		run, err := a.readBenchmarkRun(args[0])
		if err != nil {
			return textfile.In(args[0], err)
		}
		result, err := files.score(cmd.Context(), run, run.Whole())
		if err != nil {
			return textfile.In(args[0], err)
		}
		return files.deliver(result)
	}
	return cmd
}

func (a *app) readBenchmarkRun(path string) (*benchmark.Run, error) {
	if path == "-" {
		return benchmark.Read(a.input)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return benchmark.Read(file)
}

// benchmarkFiles are where a benchmark's reports go.
type benchmarkFiles struct {
	*resultFiles
	csv, jsonl string
}

func (a *app) benchmarkFileFlags(cmd *cobra.Command) *benchmarkFiles {
	f := &benchmarkFiles{resultFiles: a.fileFlags(cmd)}
	outputFlag(cmd.Flags(), &f.csv, "csv", a.tr("write each agent's figures in each tier to this `file`", "把每个智能体在各难度的数据写入这个`文件`"))
	outputFlag(cmd.Flags(), &f.jsonl, "jsonl", a.tr("write a scored line for each attempt to this `file`", "把每次作答的评分逐行写入这个`文件`"))
	return f
}

func (f *benchmarkFiles) score(ctx context.Context, run *benchmark.Run, spec benchmark.Spec) (*benchmark.Result, error) {
	bar := progress.New(f.Stderr, f.lang, lang.T("scoring", "评分"), 0)
	defer bar.Close()
	return run.Score(ctx, spec, benchmark.Options{Parallel: runtime.GOMAXPROCS(0), Progress: bar.Set})
}

func (f *benchmarkFiles) deliver(result *benchmark.Result) error {
	store := func(path string, write func(io.Writer) error) error {
		if path == "" {
			return nil
		}
		var text bytes.Buffer
		if err := write(&text); err != nil {
			return err
		}
		return textfile.Write(path, text.Bytes())
	}
	doc := report.Benchmark(result)
	return cmp.Or(store(f.csv, result.WriteCSV), store(f.jsonl, result.WriteJSONL), f.resultFiles.deliver(result, doc, doc.Print))
}
