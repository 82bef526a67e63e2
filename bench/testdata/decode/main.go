// Command decode has encoding/json decode a file, or else its standard input, into any.
package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
)

func main() {
	read := func() ([]byte, error) { return io.ReadAll(os.Stdin) }
	if len(os.Args) > 1 {
		read = func() ([]byte, error) { return os.ReadFile(os.Args[1]) }
	}
	var value any
	data, err := read()
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		log.Fatal(err)
	}
}
