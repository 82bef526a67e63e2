// Command fairtable is the Fairtable program.
package main

import "github.com/fairtable/fairtable"

func main() { fairtable.Main() }
