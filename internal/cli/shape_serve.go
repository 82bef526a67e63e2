package cli

import (
	"cmp"
	"io"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/mcreplay"
	"github.com/fairtable/fairtable/internal/shape/record"
	"github.com/fairtable/fairtable/internal/shape/replay"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) shapeReplayCommand() *cobra.Command {
	var options replay.Options
	var addr string
	cmd := &cobra.Command{
		Use:   "replay BUNDLE",
		Short: a.tr("Serve a bundle as an MCP server, with placeholders for its values", "把结构包回放为 MCP 服务，值均为占位符"),
		Example: "  fairtable shape replay before.json\n" +
			"  fairtable shape replay before.json --addr 127.0.0.1:8010 --inject get-weather=error@2 --inject delay:500ms",
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			bundle, err := loadShape(a, args[0], mcreplay.Load)
			if err != nil {
				return err
			}
			options.Lang, options.Warn = a.lang, a.warn
			server, err := replay.New(bundle, options)
			if err != nil {
				return err
			}
			a.warn(lang.T("replaying %s; its replies are mock data", "正在回放 %s；返回的都是模拟数据", args[0]))
			return a.serveShape(cmd, addr, server, func(in io.Reader, out io.Writer) error { return server.ServeStdio(cmd.Context(), in, out) })
		},
	}
	a.addrFlag(cmd, &addr)
	flags := cmd.Flags()
	flags.Var(listFlag(&options.Faults, "[tool=]fault[@n]", replay.ParseFault), "inject",
		a.tr("spoil replies, or each tool's first n: error, rpc-error, empty, no-content, no-rows or delay:2s", "给返回（或每个工具的前 n 次）注入故障：error、rpc-error、empty、no-content、no-rows 或 delay:2s"))
	flags.Var(parsedFlag{"path=value", func(text string) error {
		setting, err := replay.ParseSetting(text)
		options.Settings = append(options.Settings, setting)
		return err
	}}, "set", a.tr("give a field a value, as in success=true; may be repeated", "给字段指定值，如 success=true；可重复"))
	flags.StringVar(&options.Sample, "sample", "", a.tr("prefer the samples with this `name`", "优先使用叫这个`名字`的样本"))
	flags.BoolVar(&options.Sequence, "sequence", false, a.tr("serve the samples that fit a call in turn", "轮流返回与调用相符的各个样本"))
	flags.BoolVar(&options.Strict, "strict", false, a.tr("answer only arguments of a recorded shape", "只应答结构与记录一致的参数"))
	return cmd
}

// journalFlags are those of the commands that learn as they serve.
type journalFlags struct {
	start  shape.Bundle
	out    string
	extend bool
}

func (a *app) journalFlags(cmd *cobra.Command, source string) *journalFlags {
	f := &journalFlags{start: shape.Bundle{Source: source}}
	a.outFlag(cmd, &f.out)
	a.erasureFlags(cmd, &f.start)
	cmd.Flags().BoolVar(&f.extend, "append", false, a.tr("add to the bundle if it exists", "结构包已存在时向其中追加"))
	return f
}

// obstacle returns what would stop the first write.
func (f *journalFlags) obstacle() error {
	if f.extend {
		return shape.CheckFolder(f.out)
	}
	err := shape.CheckNew(f.out)
	if err != nil && shape.CheckFolder(f.out) == nil {
		return lang.Errorf("%v, or give --append", "%v，或加上 --append", err)
	}
	return err
}

func (f *journalFlags) open() (*record.Journal, error) {
	if f.out == "" {
		return nil, errNoOut
	}
	return record.NewJournal(f.out, f.start, f.extend)
}

func (a *app) shapeCaptureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "capture --out BUNDLE",
		Short:   a.tr("Offer MCP tools with which an agent saves the shapes of results", "提供 MCP 工具，让智能体保存结果的结构"),
		Example: "  fairtable shape capture --out private/observations.json --append",
		Args:    arguments(0, 0),
	}
	flags := a.journalFlags(cmd, shape.Captured)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		journal, err := flags.open()
		if err != nil {
			return err
		}
		if err := flags.obstacle(); err != nil { // a host shows a tool's error, but hides why a server did not start
			a.warn(lang.Of(err))
		}
		return record.Capture(journal, a.lang).ServeStdio(cmd.Context(), a.Stdin, a.Stdout)
	}
	return cmd
}

func (a *app) shapeProxyCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "proxy --out BUNDLE [-- COMMAND...]",
		Short: a.tr("Stand between a client and a server, and save the shapes that pass", "在客户端与服务之间原样转发，保存经过的结构"),
		Example: "  fairtable shape proxy --out seen.json --append -- node server.js\n" +
			"  fairtable shape proxy --out seen.json --url https://example.com/mcp --addr 127.0.0.1:8010",
		Args: beforeDash(0),
	}
	flags, server := a.journalFlags(cmd, shape.Proxied), a.targetFlags(cmd)
	a.addrFlag(cmd, &addr)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		target, targetErr := a.target(server, args, nil)
		journal, err := flags.open()
		if err = cmp.Or(err, flags.obstacle(), targetErr); err != nil {
			return err
		}
		proxy := &record.Proxy{Target: target, Journal: journal, Warn: a.warn}
		var handler http.Handler
		if addr != "" && target.URL == "" {
			return lang.Errorf("--addr needs a server on HTTP; a program is proxied on standard input and output", "--addr 只适用于 HTTP 服务；命令行程序通过标准输入输出代理")
		} else if addr != "" {
			if handler, err = proxy.Handler(); err != nil {
				return err
			}
		}
		return a.serveShape(cmd, addr, handler, func(in io.Reader, out io.Writer) error { return proxy.Stdio(cmd.Context(), in, out, a.Stderr) })
	}
	return cmd
}
