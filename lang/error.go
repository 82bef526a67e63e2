package lang

import (
	"fmt"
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

// Errorf is [T] for errors. It wraps every argument that is an error, whether
// that is formatted with %w or %v. Its Error method gives the English.
func Errorf(en, zh string, args ...any) error {
	e := &textError{text: Text{
		EN: fmt.Errorf(en, translate(EN, args)...).Error(),
		ZH: fmt.Errorf(zh, translate(ZH, args)...).Error(),
	}}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.causes = append(e.causes, cause)
		}
	}
	return e
}

// Of returns err's message in both languages, or the zero Text for nil. An error
// takes part by having a method Text() Text, as those from [Errorf] do, also
// when it is wrapped or joined with others. The rest of the message stays as it is.
func Of(err error) Text {
	if err == nil {
		return Text{}
	}
	message := err.Error()
	var chinese strings.Builder
	rest := message
	for _, t := range tellersIn(err) {
		if before, after, found := strings.Cut(rest, t.Error()); found {
			chinese.WriteString(before + t.Text().ZH)
			rest = after
		}
	}
	return Text{EN: message, ZH: chinese.String() + rest}
}

// tellersIn lists the outermost tellers in err's tree, in order.
func tellersIn(err error) (tellers []teller) {
	switch err := err.(type) { //nolint:errorlint // errors.As would stop at the first
	case teller:
		return []teller{err}
	case interface{ Unwrap() error }:
		return tellersIn(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, cause := range err.Unwrap() {
			tellers = append(tellers, tellersIn(cause)...)
		}
	}
	return tellers
}
