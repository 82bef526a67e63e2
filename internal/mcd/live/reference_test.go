package live_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/reference"
)

// The fake's wording is ours, so this server plays the real one's recorded text.
func TestAFetchOfRecordedText(t *testing.T) {
	data := reference.Path(t, "mcd/data")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			ID     int
			Params struct {
				Name      string
				Arguments struct{ Code string }
			}
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		text := []byte(`{"success":false,"code":60001,"message":"not recorded"}`)
		files, _ := filepath.Glob(filepath.Join(data, request.Params.Name, request.Params.Arguments.Code+"*.content.txt"))
		if len(files) > 0 && request.Params.Name != client.Price {
			text, _ = os.ReadFile(files[0])
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"id": request.ID, "result": map[string]any{"content": []any{map[string]string{"type": "text", "text": string(text)}}}})
	}))
	defer server.Close()
	shop, err := live.Open(client.Config{Token: "any", URL: server.URL, Interval: time.Nanosecond})
	if err != nil {
		t.Fatal(err)
	}
	fetched := fetch(t, shop, live.Where{Store: "1450056"})
	prices := map[string]string{}
	for _, offer := range fetched.Menu.Offers {
		prices[offer.Code] = offer.Price.String()
	}
	_, listed := source.Coverage(fetched.Menu)
	t.Logf("%d calls for %d listed products", len(fetched.Replies), listed)
	equal(t, "products", listed, 109)
	equal(t, "a single", prices["1100"], "¥26.50")
	equal(t, "the one set whose detail was recorded", prices["9900000885"] != "", true)
	equal(t, "a set whose detail was not", prices["9900000881"], "")
}
