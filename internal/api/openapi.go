package api

import (
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/fairtable/fairtable/internal/access"
)

// Huma takes these two settings only as package variables.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = malformed
}

// describe starts the OpenAPI document, to which each route adds itself.
func (a *api) describe() {
	config := huma.DefaultConfig("Fairtable", "1")
	// No page that loads from a CDN, no $schema in replies, and no route without a need.
	config.DocsPath, config.SchemasPath, config.OpenAPIPath, config.CreateHooks = "", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaNamer())
	for t, alias := range aliases {
		config.Components.Schemas.RegisterTypeAlias(t, alias)
	}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	a.huma = humago.New(a.mux, config)

	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(a.huma.OpenAPI()) })
	a.handle("GET "+prefix, access.Anyone, http.RedirectHandler(prefix+"/openapi.json", http.StatusTemporaryRedirect))
	a.handle("GET "+prefix+"/openapi.json", access.Anyone, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, err := document()
		if err != nil {
			a.refuse(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(data) // as it is: an encoder would check all of it again
	}))
}

// schemaOf adds a type to the document, and returns a reference to it.
func (a *api) schemaOf(t reflect.Type) *huma.Schema {
	return a.huma.OpenAPI().Components.Schemas.Schema(t, true, "")
}

// responses describes a route whose body huma does not write itself.
func (a *api) responses(media string, body reflect.Type, about string) map[string]*huma.Response {
	response := func(media string, body reflect.Type, about string) *huma.Response {
		return &huma.Response{Description: about, Content: map[string]*huma.MediaType{media: {Schema: a.schemaOf(body)}}}
	}
	return map[string]*huma.Response{"200": response(media, body, about), "default": response("application/json", reflect.TypeFor[problem](), "Error")}
}

// schemaNamer names a schema after its type. Where two packages use one name,
// the later gets its package's in front.
func schemaNamer() func(reflect.Type, string) string {
	owners := map[string]reflect.Type{}
	return func(t reflect.Type, hint string) string {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name := huma.DefaultSchemaNamer(t, hint)
		if t.Kind() != reflect.Struct || t.Name() == "" {
			return name
		}
		if owner, taken := owners[name]; taken && owner != t {
			pkg := path.Base(t.PkgPath())
			name = strings.ToUpper(pkg[:1]) + pkg[1:] + name
		}
		owners[name] = t
		return name
	}
}

var needTexts = map[access.Need]string{
	access.Anyone:       "Open to anyone.",
	access.Seated:       "Needs a player's token, or a guest's name where guests are on.",
	access.Trusted:      "Needs a token, unless guests are on.",
	access.Dining:       "Needs a token, which may be a WeChat login's, unless guests are on.",
	access.OperatorOnly: "Needs the operator's token.",
}

func securityOf(need access.Need) []map[string][]string {
	if need == access.OperatorOnly {
		return []map[string][]string{{"token": {}}}
	}
	return []map[string][]string{{"token": {}}, {}}
}
