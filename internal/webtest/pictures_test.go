package webtest_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var pictures = flag.String("pictures", "", "retake the README's screenshots and GIF into this `directory`")

func TestTheReadmesPictures(t *testing.T) {
	if *pictures == "" {
		t.Skip("give -pictures DIRECTORY to retake them")
	}
	for _, lang := range []string{"en", "zh"} {
		b, s := visit(t, look{lang, 1160, "light"})
		film := &film{tab: b}
		b.open("/")
		b.see("[name=play]")
		film.frame(2)

		b.click(`nav a[href="/order"]`)
		b.fill("[name=sentence]", b.pick("3 people, ¥90, Tom eats no beef", "三个人，一共90，小王不吃牛肉，我要巨无霸"))
		film.frame(1.5)
		b.press(kb.Enter)
		b.read(".plates", b.pick("Tom", "小王"))
		film.still("order", 3)

		b.open("/duel")
		b.click(".presets [value=protein]")
		b.click("[name=replay]")
		for _, steps := range []int{2, 6, 10} {
			b.await(`!$(".scoreboard") && $$(".timeline li").length >= %s || $(".scoreboard")`, steps)
			film.frame(0.6)
		}
		b.see(".scoreboard")
		film.still("duel", 3)

		agents := seatAgents(t, s, "gomoku", "agent-a", "agent-b")
		b.open("/match/" + agents[0].room)
		for i, point := range strings.Fields("h8 i9 i7 g9 h9 h7 j6 k5 j8 g10 i8 k8 g8 f8") {
			agents[i%2].place(point, "")
			if b.see(".gomoku .last[value=" + point + "]"); i%2 == 1 {
				film.frame(0.5)
			}
		}
		b.open("/arena")
		b.click("[name=game] [value=texas_holdem]")
		b.fill("[name=seats]", "6")
		b.click("form[name=play] [type=submit]")
		b.see(".move-bar, .result")
		film.still("arena", 2.5)
		film.save()
	}
}

// A film is a GIF in the making.
type film struct {
	*tab
	gif.GIF
}

func (f *film) frame(seconds float64) []byte {
	eval[bool](f.tab, "scrollTo(0, 0); true")
	data, err := chromedp.Run(f.ctx, chromedp.CaptureScreenshot())
	f.must(err)
	shot, err := png.Decode(bytes.NewReader(data))
	f.must(err)
	frame := image.NewPaletted(shot.Bounds(), commonestColours(shot))
	draw.Draw(frame, frame.Rect, shot, image.Point{}, draw.Src)
	f.Image, f.Delay = append(f.Image, frame), append(f.Delay, int(100*seconds))
	return data
}

// still is a frame that is also kept as a screenshot.
func (f *film) still(name string, seconds float64) { f.write(name+".%s.png", f.frame(seconds)) }

func (f *film) save() {
	var out bytes.Buffer
	f.must(gif.EncodeAll(&out, &f.GIF))
	f.write("demo.%s.gif", out.Bytes())
}

func (f *film) write(pattern string, data []byte) {
	f.must(os.MkdirAll(*pictures, 0o750))
	f.must(os.WriteFile(filepath.Join(*pictures, fmt.Sprintf(pattern, f.lang)), data, 0o600))
}

// commonestColours makes a palette in which flat areas keep their colour.
func commonestColours(picture image.Image) (palette color.Palette) {
	counts, sample := map[uint32]int{}, map[uint32]color.Color{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			shade := r>>11<<10 | g>>11<<5 | b>>11
			// The last of ever rarer samples is most likely the shade's own commonest colour.
			if counts[shade]++; counts[shade]&(counts[shade]-1) == 0 {
				sample[shade] = picture.At(x, y)
			}
		}
	}
	shades := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, shade := range shades[:min(256, len(shades))] {
		palette = append(palette, sample[shade])
	}
	return palette
}
