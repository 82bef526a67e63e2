package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// chooseLang runs before the flags are parsed, because help texts and flag
// errors need the language too. A bad value is reported later.
func (a *app) chooseLang(args []string) {
	a.lang = lang.EN
	if strings.HasPrefix(strings.ToLower(cmp.Or(a.Getenv("LC_ALL"), a.Getenv("LC_MESSAGES"), a.Getenv("LANG"), a.Locale)), "zh") {
		a.lang = lang.ZH
	}
	setting, _ := a.lookUpSetting("lang", variableOf("lang"))
	for _, value := range append(slices.Clip(setting), peekFlag(args, "lang")) {
		_ = langFlag{&a.lang}.Set(value)
	}
}

// peekFlag returns a flag's last value, before there is a parser. What follows -- is not ours.
func peekFlag(args []string, name string) (value string) {
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if rest, given := strings.CutPrefix(arg, "--"+name+"="); given {
			value = rest
		} else if arg == "--"+name && i+1 < len(args) {
			value = args[i+1]
		}
	}
	return value
}

type langFlag struct{ to *lang.Lang }

func (langFlag) String() string { return "" }
func (langFlag) Type() string   { return "zh|en" }

func (f langFlag) Set(value string) error {
	tag, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(value), "_", "-"), "-") // zh-CN is zh
	l := lang.Lang(tag)
	if l != lang.EN && l != lang.ZH {
		return lang.Errorf("use zh or en", "只能是 zh 或 en")
	}
	*f.to = l
	return nil
}
