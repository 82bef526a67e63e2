// Package fault is the errors that a service may show to its caller. Each edge
// turns a kind into its own terms once. Any other error is internal: it is
// logged, and the caller learns nothing of it.
package fault

import (
	"errors"

	"github.com/fairtable/fairtable/lang"
)

// A Kind says what the caller can do about a fault.
type Kind int

// The kinds.
const (
	Internal        Kind = iota
	Invalid              // mend the request
	Unauthenticated      // send a valid token
	Forbidden            // the token, if any, does not allow it
	NotFound
	Conflict    // not in this state
	TooLarge    // send less
	Busy        // try again soon
	Unavailable // this server cannot do it
)

// StoreDown is the code of a database that failed. The call may have taken effect, and is worth repeating.
const StoreDown = "store-down"

// A Fault is an error that is safe to show.
type Fault struct {
	Kind    Kind
	Code    string // stable, such as "not-your-turn"
	Message lang.Text
}

// New returns a fault, with its message formatted as by [lang.T].
func New(kind Kind, code, en, zh string, args ...any) error {
	return &Fault{kind, code, lang.T(en, zh, args...)}
}

// From makes a fault of an error that is known to be safe, such as a parser's.
// It returns nil for nil, and a failure of the database as it is.
func From(kind Kind, code string, err error) error {
	if err == nil || Of(err).Code == StoreDown {
		return err
	}
	return &Fault{kind, code, lang.Of(err)}
}

// Of returns the fault in err, or an Internal one that says nothing.
func Of(err error) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f
	}
	return &Fault{Internal, "internal", lang.T("the server failed; try again", "服务器出错了，请重试")}
}

func (f *Fault) Error() string { return f.Message.EN }

// Text returns the message in both languages.
func (f *Fault) Text() lang.Text { return f.Message }
