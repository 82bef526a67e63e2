// Package lang carries a message in English and Chinese at once. Rules and
// records hold both, so they are the same for every reader; only the edge that
// shows a message picks a language.
//
// Make a message with [T] and an error with [Errorf]. Show one with [Text.In],
// after [Of] if it is an error.
package lang

import (
	"errors"
	"fmt"
	"strings"
)

// Lang is a language that Fairtable speaks.
type Lang string

// The languages. Any other value reads as English.
const (
	EN Lang = "en"
	ZH Lang = "zh"
)

// Text is one message in both languages. The zero Text is the empty message.
type Text struct {
	EN string `json:"en"`
	ZH string `json:"zh"`
}

// T formats a message in both languages, as [fmt.Sprintf] does. An argument
// that is a Text or an error appears in the language of its format. Both
// formats get every argument; one that needs another order can write %[2]s.
func T(en, zh string, args ...any) Text {
	return Text{EN: fmt.Sprintf(en, translate(EN, args)...), ZH: fmt.Sprintf(zh, translate(ZH, args)...)}
}

// Same is a text that needs no translation, such as a name or a figure.
func Same(s string) Text { return Text{EN: s, ZH: s} }

// In returns the message in one language.
func (t Text) In(l Lang) string {
	if l == ZH {
		return t.ZH
	}
	return t.EN
}

// String returns the English message.
func (t Text) String() string { return t.EN }

// List joins items as each language punctuates a list.
func List(items ...Text) Text { return Join(items, Text{EN: ", ", ZH: "、"}) }

// Join puts sep between items.
func Join(items []Text, sep Text) Text {
	en, zh := make([]string, len(items)), make([]string, len(items))
	for i, item := range items {
		en[i], zh[i] = item.EN, item.ZH
	}
	return Text{EN: strings.Join(en, sep.EN), ZH: strings.Join(zh, sep.ZH)}
}

// translate puts the texts and errors among some arguments into one language.
func translate(l Lang, args []any) []any {
	local := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			local[i] = arg.In(l)
		case error:
			local[i] = errors.New(Of(arg).In(l)) // still an error, for %w
		default:
			local[i] = arg
		}
	}
	return local
}
