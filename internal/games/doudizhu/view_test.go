package doudizhu

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// midgame has bob to answer a bomb from his partner.
func midgame(t *testing.T) *state {
	return typeIn(t, rigged(t, "3TTR/5AAB/69999"), "3,5,9999,p")
}

func TestText(t *testing.T) {
	want := lang.Text{
		EN: `Bid 2 · multiplier ×2 · kitty 3 5 A
  ann (landlord): 3 cards, passed
> bob (you, peasant): 3 cards
  cat (peasant, your partner): 1 card
Still out: 6×1 10×2 R×1
On the table: 9 9 9 9 (bomb) from your partner cat
Your hand: A A  B`,
		ZH: `底分 2 · 倍数 ×2 · 底牌 3 5 A
  ann（地主）：3 张，不出
> bob（你，农民）：3 张
  cat（农民，你的队友）：1 张
记牌器：6×1 10×2 大王×1
桌面：队友 cat 出的 9 9 9 9（炸弹）
你的手牌：A A  小王`,
	}
	if diff := cmp.Diff(want, midgame(t).Text(1)); diff != "" {
		t.Error(diff)
	}
}

func TestViewFields(t *testing.T) {
	for viewer, wants := range map[game.Seat][]string{
		1: {
			`"phase":"playing"`, `"current_player":"bob","your_seat":1,"your_hand":["A","A","B"],"bid":2,"bombs":1,"stake":4`,
			`{"id":"cat","role":"peasant","bid":null,"cards_left":1,"hand":[],"played":["9","9","9","9"]}`,
			`"to_beat":{"player":"cat","seat":2,"kind":"bomb","cards":["9","9","9","9"]},"unseen":["6","10","10","R"]`,
		},
		game.Spectator: {`"your_seat":null,"your_hand":[]`, `"id":"bob","role":"peasant","bid":null,"cards_left":3,"hand":[]`},
		game.Referee:   {`"hand":["10","10","R"]`, `"hand":["6"]`, `"unseen":[]`},
	} {
		data, err := json.Marshal(midgame(t).View(viewer))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(string(data), want) {
				t.Errorf("viewer %d: %s\nlacks %s", viewer, data, want)
			}
		}
	}
}
