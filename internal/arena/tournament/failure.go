package tournament

import (
	"encoding/json"
	"errors"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

// The values of [Info.Stop].
const (
	stopInterrupted = "interrupted"
	stopCap         = "cap"
	stopOutage      = "outage"
	stopFailed      = "failed"
	stopNoWorker    = "no-worker"
)

// Causes of a stop.
var (
	errCancelled   = errors.New("tournament: cancelled")
	errClosing     = errors.New("tournament: this process is stopping")
	errWindingDown = errors.New("tournament: another game has failed")
	errTakenOver   = fault.New(fault.Conflict, "tournament-taken", "this tournament was cancelled, or another run has taken it over", "这场锦标赛已被取消，或已由另一次运行接手")
)

// A failure is a game's error, in a form that another process can read.
type failure struct {
	Stop   string    `json:"stop"`
	Detail lang.Text `json:"detail"`
}

var stopCauses = map[string]error{stopCap: llm.ErrSpent, stopOutage: llm.ErrOutage}

func failureOf(cause error) *failure {
	f := &failure{stopFailed, lang.Of(cause)}
	for _, stop := range []string{stopOutage, stopCap} {
		if errors.Is(cause, stopCauses[stop]) {
			f.Stop = stop
		}
	}
	return f
}

func readFailure(text string) error {
	var f failure
	if err := json.Unmarshal([]byte(text), &f); err != nil {
		return err
	}
	return &f
}

func (f *failure) Error() string   { return f.Detail.EN }
func (f *failure) Text() lang.Text { return f.Detail }
func (f *failure) Unwrap() error   { return stopCauses[f.Stop] }
