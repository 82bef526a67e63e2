package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/version"
	"github.com/fairtable/fairtable/lang"
)

// offerVersion adds --version. Cobra's own knows nothing of --json.
func (a *app) offerVersion(root *cobra.Command) {
	asked := root.Flags().Bool("version", false, a.tr("print the version", "显示版本"))
	otherwise := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if !*asked || len(args) > 0 {
			return otherwise(cmd, args)
		}
		build := struct {
			Version  string `json:"version"`
			Go       string `json:"go"`
			Platform string `json:"platform"`
		}{version.String(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
		return a.answer(build, func(p *term.Printer) {
			p.Line(lang.Same("fairtable " + build.Version + " (" + build.Go + ", " + build.Platform + ")"))
		})
	}
}
