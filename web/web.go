// Package web embeds the built web app, so that the program needs no Node, and
// exports nothing. The source is in src, and "npm run build" rebuilds dist from it.
package web

import (
	"embed"

	"github.com/fairtable/fairtable/internal/embedded"
)

//go:embed all:dist
var dist embed.FS

func init() { embedded.Web = dist }
