package api

import (
	"embed"
	"net/http"

	"github.com/fairtable/fairtable/internal/access"
)

//go:embed monitor
var monitorFiles embed.FS

// pagePolicy lets the page run only its own files, and makes the browser refuse
// any string that a script would turn into markup.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func (a *api) pageRoutes() {
	file := func(name, kind string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", pagePolicy)
			w.Header().Set("Content-Type", kind+"; charset=utf-8") // Windows' registry may guess wrong
			http.ServeFileFS(w, r, monitorFiles, "monitor/"+name)
		}
	}
	a.handle("GET /{$}", access.Anyone, file("page.html", "text/html"))
	a.handle("GET /monitor", access.Anyone, http.RedirectHandler("/monitor/", http.StatusTemporaryRedirect))
	a.handle("GET /monitor/{$}", access.Anyone, file("page.html", "text/html"))
	a.handle("GET /monitor/page.css", access.Anyone, file("page.css", "text/css"))
	a.handle("GET /monitor/page.js", access.Anyone, file("page.js", "text/javascript"))
}
