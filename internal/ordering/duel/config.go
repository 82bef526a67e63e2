package duel

import (
	"encoding/json"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// ConfigFormat is the version of the config's format.
const ConfigFormat = "duel-config/1"

// A Config is what it takes to run a duel again.
type Config struct {
	Format   string      `json:"format" required:"true"`
	Rules    string      `json:"rules,omitempty"`
	Menu     string      `json:"menu,omitempty"` // a path; empty for the demo menu
	MenuHash string      `json:"menu_sha256,omitempty"`
	Task     *order.Task `json:"task" required:"true"`
	Seed     uint64      `json:"seed"`
	Agents   []string    `json:"agents" required:"true"`
	Simulate Simulation  `json:"simulate,omitempty"`
	// ExperimentID is what the run gave, and should give again.
	ExperimentID string `json:"experiment_id,omitempty"`
}

// IsRecord reports whether data says that it is a duel's record, of any version.
func IsRecord(data []byte) bool { return strings.HasPrefix(formatOf(data), "duel/") }

func formatOf(data []byte) string {
	var head struct{ Format string }
	text, _ := textfile.Decode(data)
	_ = json.Unmarshal(text, &head) // what is unreadable has no format
	return head.Format
}

func errFormat(found, known string) error {
	return lang.Errorf("format: %s", "format：%s", strictjson.OtherFormat(found, known))
}

// ParseConfig reads a config, or takes it out of a record.
func ParseConfig(data []byte) (Config, error) {
	var err error
	var record struct {
		Config Config `json:"config" required:"true"`
	}
	switch {
	case formatOf(data) == RecordFormat:
		err = strictjson.DecodeOpen(data, &record)
	case IsRecord(data):
		err = errFormat(formatOf(data), RecordFormat)
	default:
		err = strictjson.Decode(strictjson.Tidy(data), &record.Config)
	}
	if format := record.Config.Format; format != "" && format != ConfigFormat {
		err = errFormat(format, ConfigFormat)
	}
	return record.Config, err
}

// Duel sets the config up with built-in agents on a menu, which must be the one
// that it names.
func (c Config) Duel(menu *order.Menu) (Duel, error) {
	d, err := c.Table(menu)
	if err == nil {
		d.Agents, err = agents.Named(c.Agents...)
	}
	return d, err
}

// Table is [Config.Duel] without the agents.
func (c Config) Table(menu *order.Menu) (Duel, error) {
	if hash := source.Hash(menu); c.MenuHash != "" && c.MenuHash != hash {
		return Duel{}, lang.Errorf("menu_sha256: the duel was run on menu %.12s, and this is menu %.12s",
			"menu_sha256：原对决使用的菜单是 %.12s，而这份菜单是 %.12s", c.MenuHash, hash)
	}
	if err := c.Task.Validate(menu); err != nil {
		return Duel{}, lang.Errorf("task.%v", "task.%v", err)
	}
	return Duel{Menu: menu, MenuPath: c.Menu, Task: c.Task, Seed: c.Seed, Simulate: c.Simulate}, nil
}
