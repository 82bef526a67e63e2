package desk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// A shelf keeps documents of one format.
type shelf[T any] struct {
	rows    store.Shelf
	format  string
	now     func() time.Time
	expiry  func(*T) time.Time
	missing error
}

func (s shelf[T]) entry(id string, revision int, doc *T) (store.Entry, error) {
	data, err := json.Marshal(doc)
	return store.Entry{ID: id, Revision: revision, Document: string(data), ExpiresAt: s.expiry(doc)}, err
}

func (s shelf[T]) add(id string, doc *T) error {
	e, err := s.entry(id, 0, doc)
	if err != nil {
		return err
	}
	return s.rows.Add(e)
}

func (s shelf[T]) get(ctx context.Context, id string) (doc *T, revision int, err error) {
	e, err := s.rows.Get(ctx, id, s.now())
	if err != nil {
		return nil, 0, s.explain(err)
	}
	var head struct{ Format string }
	if err := json.Unmarshal([]byte(e.Document), &head); err != nil || head.Format != s.format {
		return nil, 0, errors.Join(err, fmt.Errorf("desk: a stored %q is not %s", head.Format, s.format))
	}
	doc = new(T)
	return doc, e.Revision, json.Unmarshal([]byte(e.Document), doc)
}

func (s shelf[T]) delete(id string) error { return s.explain(s.rows.Delete(id)) }

func (s shelf[T]) explain(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return s.missing
	}
	return err
}

// maxTries lets a whole group write at once: each lost try is another's success.
const maxTries = 2 * MaxMembers

// update applies change to the latest document, and again if another write came
// first. So change must touch nothing else.
func (s shelf[T]) update(ctx context.Context, id string, change func(*T) error) (*T, int, error) {
	for range maxTries {
		doc, revision, err := s.get(ctx, id)
		if err == nil {
			err = change(doc)
		}
		if err != nil {
			return nil, 0, err
		}
		e, err := s.entry(id, revision, doc)
		if err == nil {
			err = s.rows.Replace(e)
		}
		if !errors.Is(err, store.ErrChanged) {
			return doc, revision + 1, err
		}
	}
	return nil, 0, fault.New(fault.Busy, "too-many-changes", "too many changes came at once; try again", "同时发生的修改太多，请重试")
}
