package cli

import (
	"io"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/mcreplay"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) shapeCommands() []*cobra.Command {
	group := &cobra.Command{
		Use:   "shape",
		Short: a.tr("Record, compare and replay any MCP server, without keeping its data", "记录、比较和回放任意 MCP 服务的结构，不保存数据"),
		Example: "  fairtable shape demo\n" +
			"  fairtable shape record --call get-weather='{\"city\":\"Oslo\"}' --out before.json -- node server.js\n" +
			"  fairtable shape compare before.json after.json",
	}
	group.AddCommand(a.shapeDemoCommand(), a.shapeImportCommand(), a.shapeRecordCommand(), a.shapeProxyCommand(),
		a.shapeCaptureCommand(), a.shapeCompareCommand(), a.shapeCheckCommand(), a.shapeReplayCommand())
	return []*cobra.Command{group}
}

func (a *app) shapeImportCommand() *cobra.Command {
	start, out := shape.Bundle{Source: shape.Imported}, ""
	cmd := &cobra.Command{
		Use:     "import FILE --out BUNDLE",
		Short:   a.tr("Make a bundle from saved replies, with their values erased", "把保存下来的返回做成结构包，删除其中的值"),
		Example: "  fairtable shape import export.json --keep success,code --out before.json",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkOut(out); err != nil {
				return err
			}
			bundle, err := loadShape(a, args[0], func(text []byte) (*shape.Bundle, error) { return mcreplay.Import(text, start) })
			if err != nil {
				return err
			}
			return a.saveBundle(out, bundle, shape.Create)
		},
	}
	a.outFlag(cmd, &out)
	a.erasureFlags(cmd, &start)
	return cmd
}

func (a *app) outFlag(cmd *cobra.Command, out *string) {
	cmd.Flags().StringVar(out, "out", "", a.tr("the bundle to write, which must be a new `file`", "要写入的结构包，必须是新`文件`"))
	cmd.Flags().StringVar(out, "output", "", "")
	cmd.Flags().Lookup("output").Hidden = true // McReplay's other spelling
}

var errNoOut = lang.Errorf("name the bundle to write with --out", "请用 --out 指定要写入的结构包")

func checkOut(out string) error {
	if out == "" {
		return errNoOut
	}
	return shape.CheckNew(out)
}

func (a *app) erasureFlags(cmd *cobra.Command, b *shape.Bundle) {
	word := func(s string) (string, error) { return s, nil }
	flags := cmd.Flags()
	flags.Var(listFlag(&b.Keep, "paths", word), "keep", a.tr("status fields whose values stay, such as success,code,data.status", "保留原值的状态字段，如 success,code,data.status"))
	flags.Var(listFlag(&b.Maps, "paths", word), "map", a.tr("objects whose keys are data, though they look like names", "键看似字段名、实为数据的对象"))
	flags.Var(listFlag(&b.Names, "paths", word), "names", a.tr("objects whose keys are names, though they look like data", "键看似数据、实为字段名的对象"))
	flags.StringVar(&b.Label, "label", "", a.tr("a `note` to store in the bundle, which reports show", "存入结构包的`备注`，会显示在报告里"))
}

// loadShape is [load] with Shape's limit on size, and no following of links.
func loadShape[T any](a *app, path string, parse func([]byte) (T, error)) (parsed T, err error) {
	var text []byte
	if path != "-" {
		if text, err = shape.ReadFile(path); err != nil {
			return parsed, err
		}
	} else if text, err = shape.ReadAll(a.input); err == nil {
		text, err = textfile.Decode(text)
		text = textfile.Unfence(text)
	}
	if err == nil {
		parsed, err = parse(text)
	}
	return parsed, textfile.In(path, err)
}

// A savedBundle is the answer of a command that writes one.
type savedBundle struct {
	Out       string `json:"out"`
	Tools     int    `json:"tools"`
	Prompts   int    `json:"prompts"`
	Resources int    `json:"resources"`
	Samples   int    `json:"samples"`
}

func (a *app) saveBundle(path string, b *shape.Bundle, write func(string, []byte) error) error {
	if err := write(path, b.Encode()); err != nil {
		return err
	}
	a.warnOfSamples(b)
	saved := savedBundle{path, len(b.Tools), len(b.Prompts), len(b.Resources) + len(b.Templates), len(b.Samples)}
	return a.answer(saved, func(p *term.Printer) {
		p.Linef("Wrote %s (tools: %d, prompts: %d, resources: %d, samples: %d).", "已写入 %s（工具 %d 个，提示词 %d 个，资源 %d 个，样本 %d 份）。",
			path, saved.Tools, saved.Prompts, saved.Resources, saved.Samples)
		if len(b.Keep) > 0 {
			p.Linef("Values were erased, except %s.", "除 %s 外，原值均已删除。", strings.Join(b.Keep, ", "))
		}
	})
}

// warnOfSamples points out what would make a poor baseline.
func (a *app) warnOfSamples(b *shape.Bundle) {
	for _, s := range b.Samples {
		if s.IsError {
			a.warn(lang.T("a call to %s ended in an error, and is recorded as one", "对 %s 的调用以错误结束，已按错误记录", s.Name()))
		}
	}
	for _, pattern := range b.Unkept() {
		a.warn(lang.T("nothing was kept for %q; a path starts at the top of the payload, as in data.status", "%q 没有保留到任何值；路径从数据的最外层写起，如 data.status", pattern))
	}
}

// serveShape answers on an address, or on standard input and output if there is none.
func (a *app) serveShape(cmd *cobra.Command, addr string, handler http.Handler, stdio func(io.Reader, io.Writer) error) error {
	if addr == "" {
		return stdio(a.Stdin, a.Stdout)
	}
	listener, err := listen(addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	url := "http://" + listener.Addr().String() + "/mcp"
	if err := a.answer(map[string]string{"url": url}, func(p *term.Printer) { p.Linef("Serving MCP at %s", "MCP 服务地址：%s", url) }); err != nil {
		return err
	}
	return wire.Listen(cmd.Context(), listener, handler)
}

func (a *app) addrFlag(cmd *cobra.Command, addr *string) {
	cmd.Flags().StringVar(addr, "addr", "", a.tr("serve HTTP on this `address`, such as 127.0.0.1:8010, and not standard input and output",
		"在`地址`（如 127.0.0.1:8010）上提供 HTTP 服务，而不是标准输入输出"))
	notSettings(cmd.Flags(), "addr") // here an address is a choice of transport too
}
