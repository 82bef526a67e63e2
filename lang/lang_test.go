package lang_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/fairtable/fairtable/lang"
)

func ExampleT() {
	drinks := lang.List(lang.T("tea", "茶"), lang.T("milk", "牛奶"))
	text := lang.T("%s wants %s", "%s 要%s", "A", drinks)
	fmt.Println(text.In(lang.EN))
	fmt.Println(text.In(lang.ZH))
	// Output:
	// A wants tea, milk
	// A 要茶、牛奶
}

func TestErrorsKeepTheirLanguagesAndCauses(t *testing.T) {
	inner := lang.Errorf("cut short: %v", "被截断：%v", io.EOF)
	err := fmt.Errorf("menu.json: %w", lang.Errorf("line 3: %v", "第 3 行：%v", inner))
	if got, want := lang.Of(err), (lang.Text{EN: "menu.json: line 3: cut short: EOF", ZH: "menu.json: 第 3 行：被截断：EOF"}); got != want || !errors.Is(err, io.EOF) {
		t.Errorf("got %#v", got)
	}
}

func TestEveryJoinedErrorIsTranslated(t *testing.T) {
	err := errors.Join(lang.Errorf("no tea", "没有茶"), io.EOF, fmt.Errorf("a.json: %w", lang.Errorf("no tea either", "也没有茶")))
	if got, want := lang.Of(err), (lang.Text{EN: err.Error(), ZH: "没有茶\nEOF\na.json: 也没有茶"}); got != want {
		t.Errorf("got %#v", got)
	}
}

func TestNoErrorHasNoText(t *testing.T) {
	if got := lang.Of(nil); got != (lang.Text{}) {
		t.Errorf("got %#v", got)
	}
}

func ExampleErrorf() {
	errSoldOut := lang.Errorf("sold out", "已售罄")
	err := lang.Errorf("%s: %w", "%s：%w", lang.T("tea", "茶"), errSoldOut)
	fmt.Println(err)
	fmt.Println(lang.Of(err).In(lang.ZH))
	fmt.Println(errors.Is(err, errSoldOut))
	// Output:
	// tea: sold out
	// 茶：已售罄
	// true
}
