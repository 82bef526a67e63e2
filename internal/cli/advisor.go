package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/lang"
)

// advisorFlags are shared by every command in which the butler may ask a model.
type advisorFlags struct {
	model  string
	roster rosterFlags
}

func (a *app) addAdvisorFlags(cmd *cobra.Command, f *advisorFlags) {
	flags := cmd.Flags()
	a.modelFlag(flags, &f.model)
	flags.Var(timeoutFlag((*time.Duration)(&f.roster.defaults.Timeout)), "model-timeout", a.tr(
		"how long to wait for the model, before the rules carry on alone (default 25s)", "等待模型的时限，超时后只用规则（默认 25s）"))
}

func (a *app) modelFlag(flags *pflag.FlagSet, to *string) {
	flags.StringVar(to, "model", "", a.tr(
		"the `model` that helps the butler: llm:MODEL, a name from the configuration, openclaw or none (default: OpenClaw if its variables are set)",
		"协助管家的`模型`：llm:模型名、配置文件里的名字、openclaw 或 none（默认：设置了 OpenClaw 的环境变量时用 OpenClaw）"))
}

// advisor returns nil, which works, if no model is set up. It calls nothing.
func (a *app) advisor(f advisorFlags) (*advisor.Advisor, error) {
	found, err := a.findAdvisor(strings.TrimSpace(f.model), f.roster)
	if found != nil {
		found.Timeout = time.Duration(f.roster.defaults.Timeout)
	}
	return found, err
}

func (a *app) findAdvisor(name string, f rosterFlags) (*advisor.Advisor, error) {
	switch strings.ToLower(name) {
	case "none":
		return nil, nil
	case "", "openclaw":
		found, err := advisor.OpenClaw(a.Getenv)
		if found == nil && err == nil && name != "" {
			err = lang.Errorf("to use OpenClaw, set OPENCLAW_GATEWAY_URL or OPENCLAW_CLI_PATH", "要使用 OpenClaw，请设置 OPENCLAW_GATEWAY_URL 或 OPENCLAW_CLI_PATH")
		}
		return found, err
	}
	f.defaults.Retries = new(1)
	roster, err := a.roster(f)
	if err != nil {
		return nil, err
	}
	model, err := roster.Model(name)
	if err == nil {
		name = model.Client.Model()
	}
	if strings.Contains(strings.ToLower(name), "openclaw") { // any agent could be named this way
		return nil, lang.Errorf("an OpenClaw agent may have tools; reach it with --model openclaw", "OpenClaw 智能体可能带有工具；请改用 --model openclaw")
	}
	if err != nil {
		return nil, err
	}
	return advisor.New(model.Name, model.Client), nil
}
