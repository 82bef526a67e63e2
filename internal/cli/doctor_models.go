package cli

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/games/gomoku"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/lang"
)

// modelChecks has one for the butler's model, for each named player, and for each
// endpoint in the environment. A key alone is often some other program's, and is not tried.
func (d *doctor) modelChecks() (checks []check) {
	add := func(run func(context.Context) finding) {
		checks = append(checks, check{"model", lang.T("Model", "模型"), run})
	}
	helper, err := d.advisor(advisorFlags{model: d.butler.model})
	if helper != nil || err != nil {
		add(func(ctx context.Context) finding {
			if err == nil {
				helper.Timeout = d.timeout
				err = named(helper.Name(), helper.Check(ctx))
			}
			return verdict(err, lang.T("Check the model's name, endpoint and key, or use --model none.", "请检查模型名、接口地址和密钥，或改用 --model none。"),
				lang.T("%s, the butler's, answers.", "管家的模型 %s 应答正常。", helper.Name()))
		})
	}
	for _, name := range slices.Sorted(maps.Keys(d.config.players.Players)) {
		if helper.Name() != "llm:"+name {
			add(func(ctx context.Context) finding { return d.checkPlayer(ctx, name) })
		}
	}
	for _, api := range []string{llm.OpenAI, llm.Anthropic} {
		if prefix := strings.ToUpper(api); d.Getenv(prefix+"_BASE_URL") != "" {
			add(func(ctx context.Context) finding { return d.checkEndpoint(ctx, api, prefix) })
		}
	}
	if len(checks) == 0 {
		add(func(context.Context) finding {
			return finding{notSetUp, lang.T("No model or endpoint is named; bots and rules need none.", "没有指定模型或接口地址；机器人和规则不需要模型。"),
				lang.T("Set OPENAI_BASE_URL and OPENAI_API_KEY, and try them with --model llm:MODEL.", "设置 OPENAI_BASE_URL 和 OPENAI_API_KEY 后，可用 --model llm:模型名 试一试。")}
		})
	}
	return checks
}

func named(name string, err error) error {
	if err == nil {
		return nil
	}
	return lang.Errorf("%s: %v", "%s：%v", name, err)
}

func (d *doctor) checkPlayer(ctx context.Context, name string) finding {
	advice := lang.T("Check players.%s in %s.", "请检查 %[2]s 中的 players.%[1]s。", name, d.config.path)
	roster := &players.Roster{Config: d.config.players, Getenv: d.Getenv, Defaults: players.Entry{Settings: llm.Settings{Retries: new(0)}}}
	if roster.KindOf(name) == players.KindEngine {
		_, err := roster.Find(gomoku.Game, name)
		return verdict(err, advice, lang.T("The program of engine:%s is there; it was not started.", "engine:%s 的程序存在；没有启动它。", name))
	}
	model, err := roster.Model(name)
	if err == nil {
		_, err = model.Client.Chat(ctx, llm.Request{Messages: []llm.Message{llm.User("Answer with the word OK.")}})
		err = named(model.Name, err)
	}
	return verdict(err, advice, lang.T("llm:%s answers.", "llm:%s 应答正常。", name))
}

func (d *doctor) checkEndpoint(ctx context.Context, api, prefix string) finding {
	variable := prefix + "_BASE_URL"
	err := named(variable, llm.Probe(ctx, api, d.Getenv))
	if errors.Is(err, llm.ErrNoList) {
		return finding{notSetUp, lang.Of(err), lang.T("Only a model named with --model can show that it works.", "要确认它能用，须用 --model 指定一个模型。")}
	}
	return verdict(err, lang.T("Check %s and %s_API_KEY.", "请检查 %s 和 %s_API_KEY。", variable, prefix), lang.T("%s answers, and lists its models.", "%s 应答正常，能列出模型。", variable))
}
