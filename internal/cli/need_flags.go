package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// needFlag adds a constraint of one kind to needs, or several if its form is "list".
func needFlag(needs *[]constraint.Constraint, form string, kind constraint.Kind, strength constraint.Strength) pflag.Value {
	parse := func(s string) (constraint.Constraint, error) {
		c, err := constraint.New(kind, s)
		return c.As(strength), err
	}
	if form == "list" {
		return listFlag(needs, form, parse)
	}
	return parsedFlag{form, func(s string) error {
		c, err := parse(s)
		*needs = append(*needs, c)
		return err
	}}
}

// addNeedFlags adds --must and --wish, which take constraints of any kind.
func (a *app) addNeedFlags(flags *pflag.FlagSet, musts, wishes *[]constraint.Constraint) {
	flags.Var(listFlag(musts, "kind=value", anyNeed(constraint.Must)), "must", a.tr("any other must, such as allergy=peanut", "其他必须条件，如 allergy=peanut"))
	flags.Var(listFlag(wishes, "kind=value", anyNeed(constraint.Wish)), "wish", a.tr("any other wish, such as cuisine_like=dim_sum", "其他希望条件，如 cuisine_like=dim_sum"))
}

func anyNeed(strength constraint.Strength) func(string) (constraint.Constraint, error) {
	return func(s string) (constraint.Constraint, error) {
		at := strings.IndexAny(s, "=:")
		if at < 0 {
			return constraint.Constraint{}, lang.Errorf("%.40q is not kind=value, such as allergy=peanut", "%.40q 不是 种类=值 的形式，如 allergy=peanut", s)
		}
		c, err := constraint.New(constraint.Kind(s[:at]), s[at+1:])
		return c.As(strength), err
	}
}
