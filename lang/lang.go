// Package lang carries a message in English and Chinese at once. Rules and
// records hold both, so they are the same for every reader; only the edge that
// shows a message picks a language.
package lang

import (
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

// Text is one message in both languages.
type Text struct {
	EN string `json:"en"`
	ZH string `json:"zh"`
}

// T formats a message in both languages, as [fmt.Sprintf] does. An argument
// that is a Text or an error appears in the language of its format.
func T(en, zh string, args ...any) Text {
	return Text{EN: format(EN, en, args), ZH: format(ZH, zh, args)}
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

func format(l Lang, layout string, args []any) string {
	local := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			local[i] = arg.In(l)
		case error:
			local[i] = Of(arg).In(l)
		default:
			local[i] = arg
		}
	}
	return fmt.Sprintf(layout, local...)
}
