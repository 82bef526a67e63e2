package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/compare"
	"github.com/fairtable/fairtable/internal/shape/demo"
	"github.com/fairtable/fairtable/internal/shape/mcreplay"
	"github.com/fairtable/fairtable/internal/shape/report"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// compareFlags are those of the commands that give a verdict.
type compareFlags struct {
	policy                       compare.Policy
	failOn                       compare.Severity
	html, markdown, junit, sarif string
	ignoreFiles                  []string
	newOnly                      bool // McReplay's command never replaces a file
}

func (a *app) compareFlags(cmd *cobra.Command) *compareFlags {
	f := &compareFlags{failOn: compare.Review}
	flags := cmd.Flags()
	flags.StringVar(&f.html, "html", "", a.tr("also write a self-contained page to this `file`", "另把独立的网页报告写入这个`文件`"))
	flags.StringVar(&f.markdown, "markdown", "", a.tr("also write Markdown to this `file`", "另把 Markdown 报告写入这个`文件`"))
	flags.StringVar(&f.junit, "junit", "", a.tr("also write JUnit XML to this `file`", "另把 JUnit XML 写入这个`文件`"))
	flags.StringVar(&f.sarif, "sarif", "", a.tr("also write SARIF to this `file`", "另把 SARIF 写入这个`文件`"))
	flags.Var(parsedFlag{"pattern", f.policy.Ignore}, "ignore", a.tr(`pass over findings: "RULE", "/PATH" or "RULE /PATH"; may be repeated`, `忽略某些变化："规则"、"/路径" 或 "规则 /路径"；可重复`))
	flags.Var(parsedFlag{"file", func(path string) error {
		f.ignoreFiles = append(f.ignoreFiles, path)
		text, err := textfile.Read(path)
		return cmp.Or(err, textfile.In(path, f.policy.IgnoreList(text)))
	}}, "ignore-file", a.tr("read such patterns from a file, one to a line", "从文件读取这类模式，每行一条"))
	flags.Var(parsedFlag{"pattern=level", f.policy.Rate}, "severity", a.tr("rate findings yourself, as in description-changed=info", "自定某些变化的级别，如 description-changed=info"))
	flags.Var(valueFlag(&f.failOn, "level", func(word string) (compare.Severity, error) {
		if strings.EqualFold(word, "never") || strings.EqualFold(word, "none") {
			return 0, nil
		}
		return compare.ParseSeverity(word)
	}), "fail-on", a.tr("the least severity that fails: breaking, review (default), info or never", "达到哪个级别算失败：breaking、review（默认）、info 或 never"))
	return f
}

type reportFile struct {
	path   string
	render func(report.Report, lang.Lang) ([]byte, error)
}

func (f *compareFlags) files() []reportFile {
	return slices.DeleteFunc([]reportFile{
		{f.html, func(r report.Report, l lang.Lang) ([]byte, error) { return r.Document().HTML(l) }},
		{f.markdown, func(r report.Report, l lang.Lang) ([]byte, error) { return []byte(r.Document().Markdown(l)), nil }},
		{f.junit, report.Report.JUnit},
		{f.sarif, report.Report.SARIF},
	}, func(file reportFile) bool { return file.path == "" })
}

func (f *compareFlags) checkFiles(inputs ...string) (err error) {
	var paths []string
	for _, file := range f.files() {
		paths = append(paths, file.path)
		if err = cmp.Or(err, shape.CheckReplace(file.path)); f.newOnly {
			err = cmp.Or(err, shape.CheckNew(file.path))
		}
	}
	return cmp.Or(checkReports(paths, slices.Concat(inputs, f.ignoreFiles)...), err)
}

// compareBundles writes the reports, and prints the findings.
func (a *app) compareBundles(f *compareFlags, before, after report.Side) (report.Report, error) {
	r := report.Report{Result: compare.Bundles(before.Bundle, after.Bundle, f.policy), Before: before, After: after, FailOn: f.failOn}
	write := shape.Replace
	if f.newOnly {
		write = shape.Create
	}
	for _, file := range f.files() {
		data, err := file.render(r, a.lang)
		if err == nil {
			err = write(file.path, data)
		}
		if err != nil {
			return r, err
		}
	}
	return r, a.answer(r.JSON(a.lang), r.Print)
}

func verdictOf(r report.Report) error {
	switch {
	case !r.Fails(r.Worst()):
		return nil
	case r.Worst() == compare.Breaking:
		return errNo
	}
	return errReview
}

func (a *app) shapeCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare BEFORE AFTER",
		Short: a.tr("List what changed between two bundles", "列出两个结构包之间的变化"),
		Long: a.tr("List what changed between two bundles, ours or McReplay's.\nIt exits 0 if nothing matters, 2 for a breaking change, and 3 for one that needs review.",
			"列出两个结构包（也可以是 McReplay 的）之间的变化。\n没有要紧的变化时退出码为 0，有破坏性变化为 2，仅需复核为 3。"),
		Example: "  fairtable shape compare before.json after.json --html report.html",
		Args:    arguments(2, 2),
	}
	flags := a.compareFlags(cmd)
	flags.newOnly = true
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		before, beforeErr := loadShape(a, args[0], mcreplay.Load)
		after, afterErr := loadShape(a, args[1], mcreplay.Load)
		if err := cmp.Or(beforeErr, afterErr, flags.checkFiles(args...)); err != nil {
			return err
		}
		r, err := a.compareBundles(flags, report.Side{Name: args[0], Bundle: before}, report.Side{Name: args[1], Bundle: after})
		return cmp.Or(err, verdictOf(r))
	}
	return cmd
}

func (a *app) shapeDemoCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:     "demo",
		Example: "  fairtable shape demo\n  fairtable shape demo --out-dir another-demo",
		Short:   a.tr("Find three planted changes in invented samples", "在虚构的样本中找出三处预设的变化"),
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return textfile.Together(func() error { return a.shapeDemo(filepath.Clean(dir)) })
		},
	}
	cmd.Flags().StringVar(&dir, "out-dir", "demo-output", a.tr("the new `folder` for the bundles and the report", "存放结构包和报告的新`文件夹`"))
	return cmd
}

func (a *app) shapeDemo(dir string) error {
	before, after, err := demo.Bundles()
	if err != nil {
		return err
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(dir), 0o700), os.Mkdir(dir, 0o700)); errors.Is(err, fs.ErrExist) {
		return lang.Errorf("%s already exists; name a new folder with --out-dir", "%s 已存在；请用 --out-dir 指定新文件夹", dir)
	} else if err != nil {
		return textfile.In(dir, err)
	}
	first, second := report.Side{Name: filepath.Join(dir, "before.json"), Bundle: before}, report.Side{Name: filepath.Join(dir, "after.json"), Bundle: after}
	if err := cmp.Or(shape.Create(first.Name, before.Encode()), shape.Create(second.Name, after.Encode())); err != nil {
		return err
	}
	flags := &compareFlags{html: filepath.Join(dir, "report.html")}
	if _, err := a.compareBundles(flags, first, second); err != nil || a.json {
		return err
	}
	p := term.NewPrinter(a.Stdout, a.lang)
	p.Blank()
	p.Linef("Open %s, or try:", "打开 %s，或试试：", flags.html)
	p.Line(lang.Same("  fairtable shape compare " + first.Name + " " + second.Name))
	p.Line(lang.Same("  fairtable shape replay " + first.Name))
	return p.Err()
}
