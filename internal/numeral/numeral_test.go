package numeral_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/numeral"
)

// In these tables a bar marks where the reading ends.

func TestScan(t *testing.T) {
	for text, want := range map[string]float64{
		"60|": 60, "６０|元": 60, "34.5|": 34.5, "３４．５|": 34.5, "1,200|": 1200, "3|,90": 3, "3|，120": 3, "60|. No": 60, "1.5k|": 1500, "700|kcal": 700,
		"2千|": 2000, "1百5|": 150, "1.2万|": 12000, "500|千卡": 500, "60|三个人": 60,
		"十|": 10, "十五|": 15, "三十五|块": 35, "两百|": 200, "一百五|": 150, "百五|蚊": 150, "百二十|": 120, "一百零五|": 105, "一百一十|": 110, "一千二|": 1200, "一千零五十|": 1050,
		"两万五|": 25000, "十二万三千|": 123000, "五百|千卡": 500, "壹佰贰拾|": 120, "廿五|": 25, "俩|": 2, "仨|人": 3, "零|": 0,
		"五|六十": 5, "两|三个": 2, "一百|两个人": 100, "一百|三个人": 100, "六十|两个人": 60, "二十|三十": 20, "两点五|": 2.5, "十二|点三十": 12, "十二|点半": 12,
		"two| people": 2, "Twenty-Five|": 25, "forty five|": 45, "a hundred| and no pork": 100, "one hundred and ten|": 110, "hundred|": 100,
		"fifteen hundred|": 1500, "two thousand five hundred|": 2500, "a dozen|": 12, "half a dozen|": 6, "two| three": 2,
		"|tender": 0, "|a burger": 0, "|": 0, "|-3": 0, "|百事": 0, "|万一": 0, "|9999999999999": 0,
	} {
		value, size := numeral.Scan(strings.Replace(text, "|", "", 1))
		if value != want || size != strings.Index(text, "|") {
			t.Errorf("%s: got %v in %d bytes, want %v", text, value, size, want)
		}
	}
}

func TestEveryChineseNumeralBelowTenThousand(t *testing.T) {
	digits, units := []rune("零一二三四五六七八九"), []string{"千", "百", "十", ""}
	for n := 1; n < 10000; n++ {
		text, gap := "", false
		for i, place := range []int{1000, 100, 10, 1} {
			if digit := n / place % 10; digit == 0 {
				gap = text != ""
			} else if gap {
				text, gap = text+"零"+string(digits[digit])+units[i], false
			} else {
				text += string(digits[digit]) + units[i]
			}
		}
		if value, size := numeral.Scan(text); value != float64(n) || size != len(text) {
			t.Fatalf("%s: got %v in %d bytes", text, value, size)
		}
	}
}

func TestYuan(t *testing.T) {
	for text, want := range map[string]int64{
		"¥55|": 5500, "￥ ６０|": 6000, "RMB 60|": 6000, "60 Yuan|": 6000, "60rmb|": 6000, "六十块钱|": 6000, "¥19.99|": 1999, "¥60元|": 6000, "60¥|": 6000,
		"9块9|": 990, "三十五块五|以内": 3550, "三十五块五毛|": 3550, "12元5角8分|": 1258, "60块|3个人": 6000, "60块|两人": 6000, "60元|3 people": 6000,
		"|60": 0, "|3 ¥90": 0, "|¥": 0, "|60 yuanfen": 0,
	} {
		fen, size := numeral.Yuan(strings.Replace(text, "|", "", 1))
		if fen != want || size != strings.Index(text, "|") {
			t.Errorf("%s: got %d in %d bytes, want %d", text, fen, size, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"1,200.5k", "一万零五十点五", "a hundred and ten", "¥ 12元5角8分"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		value, size := numeral.Scan(s)
		fen, length := numeral.Yuan(s)
		if value < 0 || value > numeral.Max || fen < 0 || utf8.ValidString(s) && (!utf8.ValidString(s[:size]) || !utf8.ValidString(s[:length])) {
			t.Errorf("%v in %d bytes; %d fen in %d", value, size, fen, length)
		}
	})
}
