package ordering

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/order"
)

func TestViewsAreSmall(t *testing.T) {
	var view, en, zh int
	for deal := range *deals {
		s := dealt(t, deal, Game.Seats.Max, "3")
		text := s.Text(0)
		view, en, zh = max(view, len(encode(t, s.View(0)))), max(en, len(text.EN)), max(zh, len(text.ZH))
	}
	prompt := rules(2, nil)
	t.Logf("most bytes: JSON %d, English %d, Chinese %d; rules %d and %d", view, en, zh, len(prompt.EN), len(prompt.ZH))
	if view > 6<<10 || max(en, zh) > 3<<10 {
		t.Errorf("a view takes %d bytes as JSON, %d in English and %d in Chinese", view, en, zh)
	}
}

func sights(t *testing.T, s *state, viewers ...game.Seat) string {
	all := []any{s.History(), s.ToAct(), s.Legal(1), s.Default(1)}
	for _, viewer := range viewers {
		all = append(all, s.View(viewer), s.Text(viewer))
	}
	return encode(t, all)
}

func TestASealedAnswerShowsOnlyToItsSeatAndTheReferee(t *testing.T) {
	right, wrong := lunch(t, 2), lunch(t, 2)
	play(t, right, 0, lunchTyped+"; total 27.1")
	play(t, wrong, 0, "impossible")
	for viewer, sees := range map[game.Seat]bool{0: true, game.Referee: true, 1: false, game.Spectator: false} {
		if differs := sights(t, right, viewer) != sights(t, wrong, viewer); differs != sees {
			t.Errorf("viewer %d can tell the answers apart: %v", viewer, differs)
		}
	}
}

// Redeal leaves the baseline alone, so gametest cannot find this leak.
func TestTheSolutionShowsToNobodyBeforeTheEnd(t *testing.T) {
	s, twin := lunch(t, 2), lunch(t, 2)
	twin.puzzle = generate.Puzzle{Menu: s.puzzle.Menu, Task: s.puzzle.Task, Baseline: order.NoPlan(order.Infeasible), LeastBudget: new(order.Fen(9900)), Unfed: "A"}
	play(t, s, 0, lunchMove)
	play(t, twin, 0, lunchMove)
	if everybody := []game.Seat{game.Referee, game.Spectator, 0, 1}; sights(t, s, everybody...) != sights(t, twin, everybody...) {
		t.Error("a view depends on the solution")
	}
}

func TestTheEndShowsEverything(t *testing.T) {
	s := lunch(t, 2)
	play(t, s, 0, dearerMeal)
	play(t, s, 1, noDrink)
	view, text := encode(t, s.View(game.Spectator)), s.Text(game.Spectator)
	for shown, wants := range map[string][]string{
		view:    {`"phase":"over"`, `"optimum":2710`, `["pork-egg","fries-s","milk"]`, `"score":83.15`, `"regret":50`, `"id":"explainability"`, `"need-not-met"`, `"origin":"mock"`},
		text.EN: {"MOCK DATA", "Ann: " + dearerMeal, "¥0.50 over", "Bo: " + noDrink, "needs 1 of drink", "optimum, ¥27.10", "38.56"},
		text.ZH: {"模拟数据", "比最优价多 ¥0.50", "需要 1 份饮品", "最优价 ¥27.10", "38.56"},
	} {
		for _, want := range wants {
			if !strings.Contains(shown, want) {
				t.Errorf("no %q in\n%s", want, shown)
			}
		}
	}
}

// The view is all that an outside agent has, and the text all that a person has.
func TestTheViewIsEnoughToWin(t *testing.T) {
	for deal := range *deals {
		s := dealt(t, deal, 2, "any")
		var seen struct{ Menu, Task json.RawMessage }
		if err := json.Unmarshal([]byte(encode(t, s.View(0))), &seen); err != nil {
			t.Fatal(err)
		}
		menu, err := order.ParseMenu(seen.Menu)
		if err != nil {
			t.Fatal(err)
		}
		task, err := order.ParseTask(seen.Task, menu)
		if err != nil {
			t.Fatal(err)
		}
		wantPlainRounds(t, menu)
		play(t, s, 0, string(strongBot(game.Turn{View: view{Menu: menu, Task: task}}, nil)))
		play(t, s, 1, shortForm(s.puzzle.Baseline).EN)
		for _, p := range s.players {
			if !p.card.Eligible || p.card.Regret != nil && *p.card.Regret != 0 {
				t.Errorf("deal %d: %s: %+v", deal, p.name, p.card.Verdict)
			}
		}
	}
}

// wantPlainRounds holds a menu to what arrange and the rules take for granted.
func wantPlainRounds(t *testing.T, menu *order.Menu) {
	for _, o := range menu.Offers {
		var foods []string
		for _, round := range o.Rounds {
			for _, c := range round.Choices {
				if round.Fewest() != 1 || round.Pick != 1 || slices.Contains(foods, c.Food) {
					t.Fatalf("the rounds of %+v are not plain", o)
				}
				foods = append(foods, c.Food)
			}
		}
	}
}
