// Lightcycles is all of Fairtable with one more game, built as any outside
// program would build it. Try: go run ./examples/lightcycles play cycles
package main

import (
	"github.com/fairtable/fairtable"
	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
)

func main() { fairtable.Main(cycles.Game) }
