package cli

import (
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/shape/record"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/lang"
)

// targetFlags are the ways to name a server.
type targetFlags struct {
	url, config, name string
	headers           map[string]string
}

func (a *app) targetFlags(cmd *cobra.Command) *targetFlags {
	f := &targetFlags{headers: map[string]string{}}
	flags := cmd.Flags()
	flags.StringVar(&f.url, "url", "", a.tr("the server's Streamable HTTP `address`", "服务的 Streamable HTTP `地址`"))
	flags.Var(parsedFlag{"'name: value'", func(header string) error {
		name, value, found := strings.Cut(header, ":")
		if name = strings.TrimSpace(name); !found || name == "" || strings.ContainsAny(name, " \t") {
			return lang.Errorf("write it as 'Authorization: Bearer ${TOKEN}'", "应写成 'Authorization: Bearer ${TOKEN}'")
		}
		f.headers[name] = strings.TrimSpace(value)
		return nil
	}}, "header", a.tr("an HTTP header, in which ${NAME} is read from the environment; may be repeated", "HTTP 请求头，其中的 ${NAME} 取自环境变量；可重复"))
	flags.StringVar(&f.config, "mcp-config", "", a.tr("find the server in this mcp.json `file`", "从 mcp.json `文件`中查找服务"))
	flags.StringVar(&f.name, "server", "", a.tr("its `name` there, if there are several", "其中有多个服务时，指定`名字`"))
	return f
}

// beforeDash accepts so many arguments before the -- that starts a server's command.
func beforeDash(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		own, _ := splitAtDash(cmd, args)
		if len(own) > most && cmd.ArgsLenAtDash() < 0 {
			return lang.Errorf("a server's command goes last, after --; usage: %s", "服务的启动命令要写在最后，前面加 --；用法：%s", usageLine(cmd))
		}
		return arguments(0, most)(cmd, own)
	}
}

func splitAtDash(cmd *cobra.Command, args []string) (own, command []string) {
	if at := cmd.ArgsLenAtDash(); at >= 0 {
		return args[:at], args[at:]
	}
	return args, nil
}

// target returns the server that the command line names, or else the scenario's.
func (a *app) target(f *targetFlags, command []string, ofScenario *wire.Target) (t wire.Target, err error) {
	switch {
	case f.url != "" && f.config != "", len(command) > 0 && f.url+f.config != "":
		return t, lang.Errorf("name the server in one way: --url, --mcp-config, or a command after --", "只能用一种方式指定服务：--url、--mcp-config 或 -- 之后的命令")
	case f.name != "" && f.config == "":
		return t, lang.Errorf("--server names a server in the file that --mcp-config gives", "--server 用于选择 --mcp-config 文件中的服务")
	case len(command) > 0: // the shell has expanded it already
		return wire.Target{Command: command[0], Args: command[1:]}, nil
	case f.url != "":
		t.URL = f.url
	case f.config != "":
		if t, err = load(a, f.config, func(text []byte) (wire.Target, error) { return record.FromConfig(text, f.name) }); err != nil {
			return t, err
		}
	case ofScenario != nil:
		t = *ofScenario
	default:
		return t, lang.Errorf("name the server: --url ADDRESS, --mcp-config mcp.json, or its command after --", "请指定服务：--url 地址、--mcp-config mcp.json，或在 -- 之后写出它的命令")
	}
	headers := map[string]string{}
	maps.Copy(headers, t.Headers)
	maps.Copy(headers, f.headers)
	t.Headers = headers
	return record.Expand(t, a.Getenv)
}
