package strictjson_test

import (
	"bytes"
	"testing"

	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
)

// In UTF-8, many short names are also valid GBK.
func TestWhatIsEncodedIsReadBackFromAFile(t *testing.T) {
	names := []string{"Сǿ", "Zoë", "小强", "🍔"}
	for r := rune(0x80); r < 0x800; r++ {
		names = append(names, string(r))
	}
	for _, name := range names {
		file, _ := strictjson.Encode(map[string]string{"name": name})
		var read document
		text, err := textfile.DecodeFile(file)
		if err == nil {
			err = strictjson.Decode(text, &read)
		}
		if err != nil || read.Name != name {
			t.Errorf("%q came back as %q: %v", name, read.Name, err)
		}
	}
	if file, _ := strictjson.Encode("Zoë"); !bytes.Contains(file, []byte("Zoë")) {
		t.Errorf("a name that is in no doubt was escaped: %s", file)
	}
}
