package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/progress"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/mcreplay"
	"github.com/fairtable/fairtable/internal/shape/record"
	"github.com/fairtable/fairtable/internal/shape/report"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/lang"
)

// recordFlags are those of the commands that call a server.
type recordFlags struct {
	record.Options
	target    *targetFlags
	erasure   shape.Bundle
	calls     []record.Step
	serverLog bool
}

var revisionPattern = lazy.Regexp(`^\d{4}-\d\d-\d\d$`)

func (a *app) recordFlags(cmd *cobra.Command) *recordFlags {
	f := &recordFlags{target: a.targetFlags(cmd)}
	a.erasureFlags(cmd, &f.erasure)
	flags := cmd.Flags()
	flags.Var(parsedFlag{"tool[=json]", func(text string) error {
		step, err := record.ParseStep(text)
		f.calls = append(f.calls, step)
		return err
	}}, "call", a.tr("a tool to call, and its arguments; may be repeated", "要调用的工具及其参数；可重复"))
	flags.Var(valueFlag(&f.Protocol, "revision", func(revision string) (string, error) {
		if !revisionPattern.MatchString(revision) {
			return "", lang.Errorf("give a revision, such as %s or %s", "请给出协议版本，如 %s 或 %s", wire.Legacy, wire.Modern)
		}
		return revision, nil
	}), "protocol", a.tr("speak only this revision of MCP (default: whichever the server does)", "只使用这个版本的 MCP（默认随服务而定）"))
	flags.Var(timeoutFlag(&f.Timeout), "timeout", lang.T("how long to wait for each answer (default %gs)", "等待每次应答的时间（默认 %gs）", wire.DefaultTimeout.Seconds()).In(a.lang))
	flags.BoolVar(&f.serverLog, "server-log", false, a.tr("show the server's standard error, which may hold data", "显示服务的标准错误输出（可能含有数据）"))
	return f
}

// scenario reads the file, if one is named, and adds what the flags say.
func (a *app) scenario(f *recordFlags, files []string) (s record.Scenario, err error) {
	if len(files) > 0 {
		s, err = load(a, files[0], record.ParseScenario)
	}
	s.Allow(f.erasure.Policy)
	s.Label, s.Calls = cmp.Or(f.erasure.Label, s.Label), append(s.Calls, f.calls...)
	return s, err
}

func (a *app) recordBundle(cmd *cobra.Command, f *recordFlags, s record.Scenario, command []string) (*shape.Bundle, error) {
	target, err := a.target(f.target, command, s.Server)
	if err != nil {
		return nil, err
	}
	bar := progress.New(a.Stderr, a.lang, lang.T("Calling", "正在调用"), 0)
	defer bar.Close()
	if f.Warn, f.Progress = a.warn, bar.Set; f.serverLog {
		f.Log = a.Stderr
	}
	return record.Record(cmd.Context(), target, s, f.Options)
}

func (a *app) shapeRecordCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "record [SCENARIO] --out BUNDLE [-- COMMAND...]",
		Short: a.tr("Call a server, and save its catalogue and the shapes of its replies", "调用服务，保存它的目录和返回的结构"),
		Long: a.tr("Call a server, and save its catalogue and the shapes of its replies.\nOnly the calls in the scenario file and in --call are made. A scenario looks like this:",
			"调用服务，保存它的目录和返回的结构。\n只会发起场景文件和 --call 中列出的调用。场景文件形如：") +
			"\n\n" + `  {"keep": ["success"], "calls": [{"tool": "get-weather", "arguments": {"city": "Oslo"}}]}`,
		Example: "  fairtable shape record scenario.json --out before.json -- node server.js\n" +
			"  fairtable shape record scenario.json --out before.json --mcp-config mcp.json --server weather\n" +
			"  fairtable shape record --call now-time-info --out before.json --url https://mcp.mcd.cn --header 'Authorization: Bearer ${MCD_MCP_TOKEN}'",
		Args: beforeDash(1),
	}
	flags := a.recordFlags(cmd)
	a.outFlag(cmd, &out)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, command := splitAtDash(cmd, args)
		scenario, err := a.scenario(flags, files)
		if err = cmp.Or(err, checkOut(out)); err != nil {
			return err
		}
		bundle, err := a.recordBundle(cmd, flags, scenario, command)
		if err != nil {
			return err
		}
		return a.saveBundle(out, bundle, shape.Create)
	}
	return cmd
}

type checkFlags struct {
	record   *recordFlags
	compare  *compareFlags
	baseline string
	update   bool
}

func (a *app) shapeCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [SCENARIO] --baseline BUNDLE [-- COMMAND...]",
		Short: a.tr("Record a server and compare it with a baseline, for CI", "记录服务并与基线比较，适用于 CI"),
		Long: a.tr("Record a server as shape record does, and compare it with a baseline as shape compare does.\n--update accepts what it finds, and makes the baseline if there is none.",
			"像 shape record 一样记录服务，再像 shape compare 一样与基线比较。\n--update 表示接受这些变化；没有基线时则新建一份。"),
		Example: "  fairtable shape check scenario.json --baseline shape.json --update -- node server.js\n" +
			"  fairtable shape check scenario.json --baseline shape.json --junit shape.xml -- node server.js",
		Args: beforeDash(1),
	}
	f := &checkFlags{record: a.recordFlags(cmd), compare: a.compareFlags(cmd)}
	cmd.Flags().StringVar(&f.baseline, "baseline", "", a.tr("the bundle `file` to compare with", "作为基线的结构包`文件`"))
	cmd.Flags().BoolVar(&f.update, "update", false, a.tr("replace the baseline with this recording, and exit 0", "用本次记录替换基线，退出码为 0"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.shapeCheck(cmd, f, args) }
	return cmd
}

func (a *app) shapeCheck(cmd *cobra.Command, f *checkFlags, args []string) error {
	files, command := splitAtDash(cmd, args)
	if slices.Contains(command, "--update") && !f.update {
		a.warn(lang.T("what follows -- goes to the server; to accept a recording, put --update before it", "-- 之后的内容会交给服务；要接受本次记录，请把 --update 写在它前面"))
	}
	baseline, err := a.baseline(f)
	if err = cmp.Or(err, f.compare.checkFiles(append([]string{f.baseline, f.record.target.config}, files...)...)); err != nil {
		return err
	}
	scenario, err := a.scenario(f.record, files)
	if err != nil {
		return err
	}
	for i, pattern := range scenario.Ignore {
		if err := f.compare.policy.Ignore(pattern); err != nil {
			return lang.Errorf("%s: ignore[%d]: %v", "%s：ignore[%d]：%v", files[0], i, err)
		}
	}
	if f.record.Baseline = baseline; baseline != nil { // erase as it was erased, or unlike things would be compared
		scenario.Label = cmp.Or(scenario.Label, baseline.Label)
		if scenario.Allow(shape.Policy{Maps: baseline.Maps, Names: baseline.Names}); len(scenario.Keep) == 0 {
			scenario.Keep = baseline.Keep
		}
	}
	now, err := a.recordBundle(cmd, f.record, scenario, command)
	if err != nil {
		return err
	}
	if len(now.Samples) == 0 && len(now.Tools) > 0 {
		a.warn(lang.T("no tool was called, so only the catalogue is guarded; to guard replies too, add --call TOOL or a scenario",
			"没有调用任何工具，因此只检查了目录；要连返回一起检查，请加上 --call 工具名 或场景文件"))
	}
	r, err := a.compareBundles(f.compare, report.Side{Name: f.baseline, Bundle: cmp.Or(baseline, now)}, report.Side{Name: a.tr("(the server now)", "（当前服务）"), Bundle: now})
	if err != nil || !f.update {
		if err == nil && verdictOf(r) != nil {
			a.warn(lang.T("if the change is meant, accept it with --update", "如果这是有意的变化，请用 --update 接受"))
		}
		return cmp.Or(err, verdictOf(r))
	}
	if err := shape.Replace(f.baseline, now.Encode()); err != nil {
		return err
	}
	a.warnOfSamples(now)
	a.warn(lang.T("wrote the baseline %s", "已写入基线 %s", f.baseline))
	return nil
}

// baseline returns nil if --update is to make the first one.
func (a *app) baseline(f *checkFlags) (*shape.Bundle, error) {
	if f.baseline == "" || f.baseline == "-" && f.update {
		return nil, lang.Errorf("name the baseline's file with --baseline", "请用 --baseline 指定基线文件")
	}
	baseline, err := loadShape(a, f.baseline, mcreplay.Load)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return baseline, err
	case f.update:
		return nil, shape.CheckNew(f.baseline)
	}
	return nil, lang.Errorf("%v; --update makes a first baseline", "%v；可用 --update 生成第一份基线", err)
}
