// Command answer is an MCP server on standard input and output, which answers with
// the files of a folder: list.json for tools/list, and call.json for tools/call.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path"
	"path/filepath"
)

func main() {
	for requests := json.NewDecoder(os.Stdin); ; {
		var request struct {
			ID     json.RawMessage
			Method string
		}
		switch err := requests.Decode(&request); {
		case err != nil:
			return
		case request.ID == nil:
		case request.Method == "initialize":
			fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":{"capabilities":{"tools":{}}}}`+"\n", request.ID)
		default:
			answer(request.ID, filepath.Join(os.Args[1], path.Base(request.Method)+".json"))
		}
	}
}

func answer(id json.RawMessage, name string) {
	result, err := os.Open(name)
	if err != nil {
		log.Fatal(err)
	}
	defer result.Close()
	fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":`, id)
	if _, err := io.Copy(os.Stdout, result); err != nil {
		log.Fatal(err)
	}
	fmt.Println("}")
}
