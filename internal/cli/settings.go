package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/lang"
)

// A setting is a flag whose value, if it is not typed, comes from the
// environment or else from the configuration file. Every flag of a command that
// runs unattended is one, and the shared ones are in every command that has them.
var (
	unattendedCommands = []string{"fairtable serve", "fairtable worker"}
	sharedSettings     = []string{
		"lang", "db", "addr", "clock", "toolsets", "menu", "places", "places-datum", "timezone", "memory",
		"model", "model-timeout", "max-cost", "max-tokens", "price", "tries", "retries", "parallel", "transcript",
	}
)

// The variables of outside services keep their own names. The file may give any that is no secret.
var (
	serviceVariables = []string{
		"OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "MCD_MCP_URL", "AMAP_URL", "OVERPASS_URL", "OPEN_METEO_URL",
		"OPENCLAW_GATEWAY_URL", "OPENCLAW_CLI_PATH", "OPENCLAW_PROFILE", "FAIRTABLE_OPENCLAW_AGENT", "WECHAT_APPID", "WECHAT_URL",
	}
	secretVariables = []string{
		"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "MCD_MCP_TOKEN", "AMAP_KEY", "AMAP_SECRET", "OPEN_METEO_KEY",
		"OPENCLAW_GATEWAY_TOKEN", "WECHAT_SECRET", operatorVariable, tokenVariable,
	}
)

// displacedBy drops a setting that was meant for another choice than the one
// that is made: a file's datum must not move the points of some other file.
var displacedBy = map[string][]string{"menu": {"store", "rerun"}, "places-datum": {"places"}}

// A rank says where a value came from. The higher wins.
type rank int

const (
	fromDefault rank = iota
	fromFile
	fromEnvironment
	fromFlag
)

const notASetting = "not-a-setting"

// notSettings marks flags that hold for one run, and so must be typed.
func notSettings(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		flags.Lookup(name).Annotations = map[string][]string{notASetting: nil}
	}
}

// visitSettings calls visit for each flag of cmd that is a setting.
func visitSettings(cmd *cobra.Command, visit func(*pflag.Flag)) {
	all := slices.Contains(unattendedCommands, cmd.CommandPath())
	cmd.InheritedFlags() // which adds them to cmd.Flags
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if _, marked := f.Annotations[notASetting]; !marked && !f.Hidden && (all || slices.Contains(sharedSettings, f.Name)) {
			visit(f)
		}
	})
}

// settingFlags returns a flag for each setting of any command, in order of name.
func settingFlags(root *cobra.Command) (flags []*pflag.Flag) {
	walkCommands(root, func(cmd *cobra.Command) { visitSettings(cmd, func(f *pflag.Flag) { flags = append(flags, f) }) })
	slices.SortStableFunc(flags, func(x, y *pflag.Flag) int { return cmp.Compare(x.Name, y.Name) })
	return slices.CompactFunc(flags, func(x, y *pflag.Flag) bool { return x.Name == y.Name })
}

func walkCommands(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, child := range cmd.Commands() {
		walkCommands(child, visit)
	}
}

func variableOf(flag string) string {
	return "FAIRTABLE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// lookUpSetting returns what the environment, or else the file, has for a name.
func (a *app) lookUpSetting(name, variable string) ([]string, rank) {
	if value := strings.TrimSpace(a.environment(variable)); value != "" {
		return []string{value}, fromEnvironment
	}
	if s, found := a.config.find(name); found {
		return s.values, fromFile
	}
	return nil, fromDefault
}

// variable is the environment, with the file's values for the services' variables.
func (a *app) variable(name string) string {
	if !slices.Contains(serviceVariables, name) {
		return a.environment(name)
	}
	values, _ := a.lookUpSetting(name, name)
	return strings.Join(values, ",")
}

// typed reports whether a flag was on the command line. Its Changed is true of a setting too.
func (a *app) typed(cmd *cobra.Command, name string) bool {
	return cmd.Flags().Changed(name) && !slices.Contains(a.supplied, name)
}

func (a *app) rankOf(cmd *cobra.Command, name string) rank {
	if a.typed(cmd, name) {
		return fromFlag
	}
	if !slices.Contains(sharedSettings, name) {
		return fromDefault
	}
	_, r := a.lookUpSetting(name, variableOf(name))
	return r
}

// configure gives the flags of cmd that were not typed their settings.
func (a *app) configure(cmd *cobra.Command) error {
	err := cmp.Or(a.passDuelOn(cmd), a.checkConfig(cmd.Root()))
	visitSettings(cmd, func(f *pflag.Flag) {
		values, r := a.settingOf(f)
		displaced := slices.ContainsFunc(displacedBy[f.Name], func(other string) bool { return a.rankOf(cmd, other) > r })
		if r != fromDefault && !f.Changed && !displaced {
			err = cmp.Or(err, a.supply(f, values, r))
			f.Changed, a.supplied = true, append(a.supplied, f.Name)
		}
	})
	return err
}

func (a *app) checkConfig(root *cobra.Command) error {
	if a.config.err != nil || len(a.config.settings) == 0 {
		return a.config.err
	}
	var names []string
	for _, f := range settingFlags(root) {
		names = append(names, f.Name)
	}
	return a.config.checkNames(names)
}

// settingOf makes a path in the file start from the file's folder.
func (a *app) settingOf(f *pflag.Flag) ([]string, rank) {
	values, r := a.lookUpSetting(f.Name, variableOf(f.Name))
	if len(values) != 1 || !takesFile(f) && !takesFolder(f) {
		return values, r
	}
	switch path, home := values[0], cmp.Or(a.environment("HOME"), a.environment("USERPROFILE")); {
	case strings.HasPrefix(filepath.ToSlash(path), "~/") && home != "":
		return []string{filepath.Join(home, path[1:])}, r
	case r != fromFile, filepath.IsAbs(path), path == "none", strings.Contains(path, "://"), f.Name == "places" && isPlacesName(path):
		return values, r
	default:
		return []string{filepath.Join(filepath.Dir(a.config.path), path)}, r
	}
}

func isPlacesName(s string) bool {
	return strings.EqualFold(s, catalogue.Amap) || strings.EqualFold(s, district.Name) || catalogue.CheckName(s) == nil
}

// supply sets a flag. Its error says where the value was written.
func (a *app) supply(f *pflag.Flag, values []string, r rank) error {
	value := strings.Join(values, ",")
	err := f.Value.Set(value)
	if err == nil {
		return nil
	}
	problem := badValue(f, value, err)
	if s, _ := a.config.find(f.Name); r == fromFile {
		return a.config.fail(s, problem)
	}
	return lang.Errorf("%s: %s", "%s：%s", variableOf(f.Name), problem)
}
