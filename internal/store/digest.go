package store

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// A digest is the sum of its rows' hashes, so that tables compare with no sorting.
type digest struct {
	rows int
	sum  [4]uint64
}

func (d *digest) add(row []any) {
	var spelled []byte
	for _, value := range row {
		if text, isText := value.(string); isText {
			spelled = append(binary.AppendUvarint(append(spelled, '"'), uint64(len(text))), text...)
		} else {
			spelled = fmt.Appendf(spelled, "%T %[1]v;", value) // a float is written with every digit that it needs
		}
	}
	hash := sha256.Sum256(spelled)
	for i := range d.sum {
		d.sum[i] += binary.BigEndian.Uint64(hash[8*i:])
	}
	d.rows++
}
