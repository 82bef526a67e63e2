package api

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/embedded"
	_ "github.com/fairtable/fairtable/web" // sets embedded.Web
)

// pages are the paths that the app draws, as patterns of [http.ServeMux].
var pages = []string{
	"/{$}", "/order", "/duel", "/duel/{id}", "/arena", "/monitor/{$}", "/match/{id}",
	"/leaderboard", "/leaderboard/{game}", "/player/{name}", "/tournament", "/tournament/{id}",
	"/eat", "/meet", "/meet/{id}", "/weekend", "/memory", "/places",
}

// pagePolicy lets a page run only its own files, and makes the browser refuse any
// string that a script would turn into markup.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// mediaTypes are spelt out because Windows' registry may guess wrong.
var mediaTypes = map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".txt": "text/plain"}

// servePage answers with the app, which draws the page that the address names.
func servePage(w http.ResponseWriter, r *http.Request, status int) {
	w.Header().Set("Content-Security-Policy", pagePolicy)
	serveFile(w, r, "dist/index.html", status)
}

// serveAsset answers with a file that the app loads, and reports whether there is one.
func serveAsset(w http.ResponseWriter, r *http.Request, name string) bool {
	name = "dist/assets/" + name
	if info, err := fs.Stat(embedded.Web, name); err != nil || info.IsDir() {
		return false
	}
	if path.Ext(name) != ".txt" { // every other name holds a hash of its content
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	serveFile(w, r, name, http.StatusOK)
	return true
}

func serveFile(w http.ResponseWriter, r *http.Request, name string, status int) {
	content, _ := embedded.Web.ReadFile(name) // the callers know that it is there
	if acceptsGzip(r) {
		content = compressed(name, content)
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Add("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)]+"; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.WriteHeader(status)
	_, _ = w.Write(content) // it fails only if the client has gone
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if strings.TrimSpace(coding) == "gzip" {
			return true
		}
	}
	return false
}

var gzipped sync.Map // of []byte, by file name

func compressed(name string, content []byte) []byte {
	if done, found := gzipped.Load(name); found {
		return done.([]byte)
	}
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	_, _ = z.Write(content) // a buffer takes everything
	_ = z.Close()
	gzipped.Store(name, out.Bytes())
	return out.Bytes()
}
