// Package report writes ordering results for people. [Order], [Review], [Duel],
// [Bench], [Benchmark] and [Task] each build a [Document], which an edge then
// shows in a terminal or as a page.
package report

import (
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/order"
)

// A Document is a report in both languages.
type Document = document.Document

// A writer adds to a document, naming things as a menu does.
type writer struct {
	*Document
	menu *order.Menu
}
