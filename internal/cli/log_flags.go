package cli

import (
	"log/slog"

	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/lang"
)

// logFlags are shared by the commands that run until they are stopped.
type logFlags struct {
	logLevel slog.Level
	logJSON  bool
}

func (a *app) addLogFlags(flags *pflag.FlagSet, f *logFlags, debug lang.Text) {
	usage := lang.T("debug, info, warn or error; %s (default info)", "debug、info、warn 或 error；%s（默认 info）", debug)
	flags.Var(valueFlag(&f.logLevel, "level", parseLevel), "log-level", usage.In(a.lang))
	flags.BoolVar(&f.logJSON, "log-json", false, a.tr("write logs as JSON lines", "日志以 JSON 逐行输出"))
}

func (a *app) logger(f logFlags) *slog.Logger {
	options := &slog.HandlerOptions{Level: f.logLevel}
	if f.logJSON {
		return slog.New(slog.NewJSONHandler(a.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(a.Stderr, options))
}
