package match

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// A link is a SHA-256 hash, in hex, of the link before it and one part of a
// record. The chain shows any edit, even of one legal move into another. It is
// no signature: whoever edits a record can also compute a new chain.
type link string

func (l link) next(part any) link {
	sum := sha256.Sum256(append([]byte(l), sorted(part)...))
	return link(hex.EncodeToString(sum[:]))
}

// short is enough of a link to show where a record was changed.
func (l link) short() string { return string(l[:16]) }

// sorted is v's JSON in one spelling, whatever tool has rewritten the file.
func sorted(v any) []byte {
	decoder := json.NewDecoder(bytes.NewReader(compact(v)))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		panic(err) // compact gave valid JSON
	}
	return compact(tree)
}

// compact encodes a part of a record. Only a game that breaks its contract, with
// a canonical move that is not JSON, can make that fail.
func compact(v any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
