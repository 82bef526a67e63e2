// Package skills embeds Fairtable's Agent Skills, so that the program can install
// them, and exports nothing.
package skills

import (
	"embed"

	"github.com/fairtable/fairtable/internal/embedded"
)

//go:embed */SKILL.md
var files embed.FS

func init() { embedded.Skills = files }
