package lang

import (
	"errors"
	"strings"
)

// A teller is an error that can give its message in both languages.
type teller interface {
	error
	Text() Text
}

type textError struct {
	text   Text
	causes []error
}

func (e *textError) Error() string   { return e.text.EN }
func (e *textError) Text() Text      { return e.text }
func (e *textError) Unwrap() []error { return e.causes }

// Errorf is [T] for errors. It wraps every argument that is an error; format
// those with %v.
func Errorf(en, zh string, args ...any) error {
	e := &textError{text: T(en, zh, args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.causes = append(e.causes, cause)
		}
	}
	return e
}

// Of returns err's message in both languages. An error takes part by having a
// method Text() Text, as those from [Errorf] do; any other stays as it is.
func Of(err error) Text {
	text := Same(err.Error())
	if t, ok := errors.AsType[teller](err); ok {
		// Whatever a plain wrapper added around the message is kept.
		text.ZH = strings.Replace(text.ZH, t.Error(), t.Text().ZH, 1)
	}
	return text
}
