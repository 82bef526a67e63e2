package record

import (
	"bytes"
	"errors"
	"io/fs"
	"sync"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/textfile"
)

// A Journal keeps a bundle's file up to date while it is being learnt, for a
// client may end the process at any moment. It is safe for concurrent use.
type Journal struct {
	path   string
	policy shape.Policy

	mu      sync.Mutex // guards the rest, and the file
	learner *infer.Learner
	encoder shape.Encoder
	saved   []byte // nil until the file is ours
	current bool   // the file says all that the learner knows
}

// NewJournal writes nothing yet. The file must not exist by the time that it does,
// unless extend is set and it is a bundle now.
func NewJournal(path string, start shape.Bundle, extend bool) (*Journal, error) {
	j := &Journal{path: path, policy: start.Policy, learner: infer.NewLearner(start)}
	if !extend {
		return j, nil
	}
	text, err := shape.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	} else if err != nil {
		return nil, err
	}
	earlier, err := shape.Decode(text)
	if err != nil {
		return nil, textfile.In(path, err)
	}
	earlier.Policy = earlier.With(start.Policy)
	if start.Label != "" {
		earlier.Label = start.Label
	}
	j.policy, j.learner, j.saved = earlier.Policy, infer.NewLearner(*earlier), text
	return j, nil
}

// learnCall is [Journal.learn] for a call. Most calls teach nothing new, and those
// cost the same however large the bundle is.
func (j *Journal) learnCall(call infer.Call) error {
	sample, err := infer.SampleOf(call, j.policy)
	if err != nil || j.knows(sample) {
		return err
	}
	return j.learn(func(l *infer.Learner) error { return l.Sample(sample) })
}

func (j *Journal) knows(s shape.Sample) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.current && j.learner.Knows(s)
}

// learn applies a lesson, and saves the bundle if that changed it. After an error, it is forgotten.
func (j *Journal) learn(lesson func(*infer.Learner) error) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	next := j.learner.Clone()
	if err := lesson(next); err != nil {
		return err
	}
	data, write := j.encoder.Encode(next.Bundle()), shape.Replace
	if j.saved == nil {
		write = shape.Create
	}
	if !bytes.Equal(data, j.saved) {
		if err := write(j.path, data); err != nil {
			return err
		}
	}
	j.learner, j.saved, j.current = next, data, true
	return nil
}
