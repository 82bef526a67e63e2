// Command decode has encoding/json decode into any a file or, after "--", the reply
// of a server's program to one call.
package main

import (
	"cmp"
	"encoding/json"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
)

func main() {
	var value any
	data, err := read(os.Args[1:])
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func read(args []string) ([]byte, error) {
	if args[0] != "--" {
		return os.ReadFile(args[0])
	}
	server := exec.Command(args[1], args[2:]...)
	server.Stdin = strings.NewReader(`{"id":1,"method":"tools/call"}`)
	replies, err := server.StdoutPipe()
	if err = cmp.Or(err, server.Start()); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(replies)
	return data, cmp.Or(err, server.Wait())
}
