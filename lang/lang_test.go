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
