package api

import "github.com/fairtable/fairtable/internal/store"

// Paging is the parameters of a list.
type Paging struct {
	Limit  int `query:"limit" default:"50" minimum:"1" maximum:"100" doc:"The most items to return."`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000" doc:"How many items to skip."`
}

// A page is a part of a list.
type page[T any] struct {
	Items []T `json:"items"`
	Next  int `json:"next_offset,omitempty" doc:"The offset of the next page. The last page has none."`
}

// paged fetches one row more than was asked for, to learn whether there is a next page.
func paged[T any](p Paging, fetch func(store.Page) ([]T, error)) (page[T], error) {
	items, err := fetch(store.Page{Limit: p.Limit + 1, Offset: p.Offset})
	if len(items) > p.Limit {
		return page[T]{items[:p.Limit], p.Offset + p.Limit}, err
	}
	return page[T]{Items: append([]T{}, items...)}, err
}

// pageOf is paged for a list that is in memory.
func pageOf[T any](p Paging, all []T) (page[T], error) {
	return paged(p, func(want store.Page) ([]T, error) { return all[min(want.Offset, len(all)):], nil })
}
