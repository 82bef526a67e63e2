package cli

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/lang"
)

// rosterFlags are shared by every command in which a model can take part.
type rosterFlags struct {
	transcript string
	maxCost    float64
	maxTokens  int
	defaults   players.Entry
}

func (a *app) addRosterFlags(cmd *cobra.Command, f *rosterFlags) {
	flags := cmd.Flags()
	flags.StringVar(&f.transcript, "transcript", "", a.tr(
		"add each model's prompts and replies to this `file`, as JSON lines", "把模型收到的提示和给出的回复按 JSON 行追加到此`文件`"))
	flags.Var(valueFlag(&f.maxCost, "amount", parseCostCap), "max-cost", a.tr(
		"stop once the models together have cost this much, in the currency of their prices", "所有模型的费用合计达到此数即停止，币种与价格相同"))
	flags.Var(valueFlag(&f.maxTokens, "n", parseTokenCap), "max-tokens", a.tr(
		"stop once the models together have used this many tokens, such as 500k or 2m", "所有模型合计用掉这么多 token 即停止，例如 500k 或 2m"))
	flags.Var(valueFlag(&f.defaults.Price, "in/out", parsePrice), "price", a.tr(
		"a model's price for a million input and output tokens, such as 0.3/1.2", "模型每百万输入、输出 token 的价格，例如 0.3/1.2"))
	flags.Var(countFlag(&f.defaults.Tries), "tries", a.tr(
		"a model's answers for one move, before the default is played (default 3)", "模型每步最多回答几次，之后按默认动作处理（默认 3）"))
	flags.Var(countFlag(&f.defaults.Retries), "retries", a.tr(
		"how often to retry an endpoint that fails, before stopping (default 6)", "接口出错时重试几次，之后停止（默认 6）"))
	flags.Var(timeoutFlag((*time.Duration)(&f.defaults.Timeout)), "model-timeout", a.tr(
		"how long to wait for one reply, before retrying (default: 1m, rising to 9m for a slow model)", "等待一次回复的时限，超时则重试（默认 1m，模型较慢时最多放宽到 9m）"))
}

func (a *app) roster(f rosterFlags) (r *players.Roster, err error) {
	var warning sync.Mutex
	warn := func(t lang.Text) {
		warning.Lock()
		defer warning.Unlock()
		a.warn(t)
	}
	r = &players.Roster{
		Config: a.config.players, Defaults: f.defaults, Getenv: a.Getenv, Budget: &llm.Budget{MaxCost: f.maxCost, MaxTokens: f.maxTokens},
		OnRetry: func(cause lang.Text, wait time.Duration) {
			warn(lang.T("%s; retrying in %s", "%s；%s 后重试", cause, wait.Round(100*time.Millisecond)))
		},
	}
	if f.transcript != "" {
		r.Transcript, err = players.NewTranscript(f.transcript, warn)
	}
	return r, err
}

func parseAmount(s string) (float64, bool) {
	amount, err := strconv.ParseFloat(strings.TrimLeft(strings.TrimSpace(s), "$¥"), 64)
	return amount, err == nil && amount >= 0 && amount <= 1e12
}

func parseCostCap(s string) (float64, error) {
	if amount, ok := parseAmount(width.Narrow.String(s)); ok && amount > 0 {
		return amount, nil
	}
	return 0, lang.Errorf("%.40q is not an amount above 0", "%.40q 不是大于 0 的金额", s)
}

func parseTokenCap(s string) (int, error) {
	count, ok := parseAmount(strings.NewReplacer("k", "e3", "m", "e6", "万", "e4").Replace(strings.ToLower(width.Narrow.String(s))))
	if !ok || count < 1 || count != math.Trunc(count) {
		return 0, lang.Errorf("%.40q is not a number of tokens, such as 20000, 500k or 2m", "%.40q 不是 token 数，应如 20000、500k 或 2m", s)
	}
	return int(min(count, math.MaxInt)), nil
}

func parsePrice(s string) (*llm.Price, error) {
	in, out, _ := strings.Cut(width.Narrow.String(s), "/")
	input, inputOK := parseAmount(in)
	output, outputOK := parseAmount(out)
	if !inputOK || !outputOK {
		return nil, lang.Errorf("%.40q is not the prices of input and output, such as 0.3/1.2", "%.40q 不是输入和输出的价格，应如 0.3/1.2", s)
	}
	return &llm.Price{Input: input, Output: output}, nil
}
