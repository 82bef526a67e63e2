package desk

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// A PlaceImport is a file of places. Give Text or File.
type PlaceImport struct {
	Name  string `json:"name" required:"true"`
	Text  string `json:"text,omitempty" doc:"CSV, Overpass JSON or a places/1 document."`
	File  string `json:"file,omitempty" doc:"The same in base64, which also takes .xlsx and other encodings than UTF-8."`
	Datum string `json:"datum,omitempty" doc:"Of a table's coordinates: wgs84, gcj02 or bd09."`
}

// ImportPlaces stores a set, which becomes the default unless Config.Places is.
func (d *Desk) ImportPlaces(ctx context.Context, r PlaceImport) (*PlaceSet, error) {
	set, notes, err := r.read()
	if err != nil {
		return nil, invalid(err)
	}
	if d.Home != nil {
		info := describe(strings.ToLower(set.Name), set)
		info.Notes, info.Default = notes, d.Places == nil
		return &info, d.Home.keep(set)
	}
	document, err := placefile.Encode(set)
	if err != nil {
		return nil, invalid(err)
	}
	info := describe(access.Hash(string(document))[:12], set)
	info.Notes = notes
	summary, err := json.Marshal(info)
	if err != nil {
		return nil, err
	}
	if beyond, err := d.Store.PlaceSets(ctx, store.Page{Limit: 1, Offset: MaxSets - 1}); err != nil || len(beyond) > 0 {
		return nil, cmp.Or(err, fault.New(fault.Conflict, "too-many-sets", "a server keeps at most %d sets of places; delete one first", "服务器最多保存 %d 组地点；请先删除一组", MaxSets))
	}
	info.Default = d.Places == nil
	return &info, d.Store.PutPlaceSet(store.PlaceSet{ID: info.ID, Summary: string(summary), Document: string(document), CreatedAt: d.Now()})
}

func (r PlaceImport) read() (*place.Set, []lang.Text, error) {
	name, err := cleanName("name", r.Name, maxTitle)
	if err != nil {
		return nil, nil, err
	}
	datum, err := parseDatum(r.Datum)
	if err != nil {
		return nil, nil, err
	}
	data, err := base64.StdEncoding.DecodeString(r.File)
	if err != nil || (r.Text == "") == (r.File == "") {
		return nil, nil, lang.Errorf("give text, or a file in base64, but not both", "请给出 text，或 base64 编码的 file，二者只能给一个")
	}
	if r.Text != "" {
		data = textfile.Marked(r.Text)
	}
	set, notes, err := placefile.Read(data, placefile.Options{Name: name, Datum: datum})
	if err == nil {
		set.Name = name
	}
	return set, notes, err
}

// parseDatum returns the empty datum for none.
func parseDatum(name string) (place.Datum, error) {
	datum, known := place.ParseDatum(name)
	if !known && name != "" {
		return "", fault.New(fault.Invalid, "bad-request", "datum: %.40q is not wgs84, gcj02 or bd09", "datum：%.40q 不是 wgs84、gcj02 或 bd09", name)
	}
	return datum, nil
}

// DeletePlaces removes an imported set. A group that uses it must choose another.
func (d *Desk) DeletePlaces(id string) error {
	err := d.Store.DeletePlaceSet(id)
	if errors.Is(err, store.ErrNotFound) {
		return noSuchSet(id)
	}
	return err
}
