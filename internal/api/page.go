package api

import (
	"net/http"
	"strings"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
)

func (a *api) pageRoutes() {
	for _, page := range pages {
		a.handle("GET "+page, access.Anyone, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			servePage(w, r, http.StatusOK)
		}))
	}
	a.handle("GET /monitor", access.Anyone, http.RedirectHandler("/monitor/", http.StatusTemporaryRedirect))
	a.handle("GET /assets/{file}", access.Anyone, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !serveAsset(w, r, r.PathValue("file")) {
			a.refuse(w, r, fault.New(fault.NotFound, "no-such-file", "the web app has no such file; reload the page", "网页没有这个文件，请刷新页面"))
		}
	}))
}

// servedLostVisitor gives the app's "no such page" to a person whose address
// matched no route, and reports whether it did. Programs get an error instead.
func servedLostVisitor(w http.ResponseWriter, r *http.Request) bool {
	if r.Method != http.MethodGet || !strings.HasPrefix(r.Header.Get("Accept"), "text/html") ||
		strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, mcpPattern) {
		return false
	}
	servePage(w, r, http.StatusNotFound)
	return true
}
