package players

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/games/gomoku"
	"github.com/fairtable/fairtable/internal/llm"
)

// TestMain lets the test program stand in for an engine.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "pbrain" {
		fakeEngine(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

// fakeEngine keeps its own board, and fills columns from the top left.
func fakeEngine(habit string) {
	taken, balance, rule := map[string]bool{}, 0, ""
	move := func() {
		point := "0,0"
		for i := 0; taken[point] && habit != "repeat"; i++ {
			point = fmt.Sprintf("%d,%d", i/15, i%15)
		}
		taken[point] = true
		switch {
		case habit == "crash":
			os.Exit(3)
		case habit == "hang":
			time.Sleep(time.Hour)
		case habit == "error", rule != "1", balance > 0, strings.Contains(strings.Join(os.Environ(), " "), "not-for-engines"):
			fmt.Print("ERROR no\r\n")
		case habit == "suggest":
			fmt.Print("SUGGEST ", point, "\n")
		default:
			fmt.Print("MESSAGE 9,9\n\nDEBUG ", strings.Repeat("x", 100_000), "\r\n", point, "\r")
		}
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch word, rest, _ := strings.Cut(lines.Text(), " "); word {
		case "START":
			fmt.Print("A banner\r\nOK\r\n")
		case "INFO":
			if value, found := strings.CutPrefix(rest, "rule "); found {
				rule = value
			}
		case "TURN":
			taken[rest] = true
			move()
		case "BEGIN", "DONE":
			move()
		case "PLAY":
			fmt.Println(rest)
		case "BOARD", "END":
		default:
			taken[word[:len(word)-2]] = true
			balance += map[byte]int{'1': 1, '2': -1}[word[len(word)-1]]
		}
	}
}

func engineRoster(t *testing.T, habit string) *Roster {
	t.Setenv("SOME_API_KEY", "not-for-engines")
	t.Setenv("FAIRTABLE_DB", "postgres://ann:not-for-engines@db.example.com/arena")
	t.Setenv("SOME_URL", "postgres://db.example.com/arena?password=not-for-engines")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	return &Roster{Config: Config{Players: map[string]Entry{
		"fake": {Command: os.Args[0], Args: []string{"pbrain", habit}, MoveTime: llm.Duration(time.Millisecond)},
	}}}
}

func TestAnEngineFollowsTheBoard(t *testing.T) {
	for opening, habit := range map[string]string{"0": "chatty", "3": "chatty", "4": "suggest"} {
		for _, swapped := range []bool{false, true} {
			m, table := seatFirst(t, engineRoster(t, habit), gomoku.Game, "fake", map[string]string{"opening": opening, "rule": "exact_five"})
			if swapped {
				table.Players[0], table.Players[1] = table.Players[1], table.Players[0]
			}
			record := runAndVerify(t, m, table)
			if u := record.Usage[0]; u.Illegal > 0 || u.Calls != u.Moves || record.Result.Reason != "five" || record.Result.Winners[0] != u.Seat {
				t.Errorf("opening %s: %+v, %+v", opening, u, record.Result)
			}
		}
	}
}

// A host asks again when the database failed before it had the move.
func TestAnEngineThatIsAskedAgainGetsTheTrueBoard(t *testing.T) {
	m, table := seatFirst(t, engineRoster(t, "chatty"), gomoku.Game, "fake", map[string]string{"opening": "4", "rule": "exact_five"})
	first, err := table.Players[0].Move(t.Context(), m.Turn(0))
	if err != nil {
		t.Fatal(err)
	}
	if again, err := table.Players[0].Move(t.Context(), m.Turn(0)); again != first {
		t.Errorf("%s, and then %s, %v", first, again, err)
	}
}

func TestAnEnginesIllegalMoveForfeits(t *testing.T) {
	m, table := seatFirst(t, engineRoster(t, "repeat"), gomoku.Game, "engine:fake", map[string]string{"rule": "exact_five"})
	if record := runAndVerify(t, m, table); record.Usage[0].Defaults != 1 || record.Result.Winners[0] != 1 {
		t.Errorf("%+v", record)
	}
}

func TestABrokenEngineStopsTheMatch(t *testing.T) {
	for habit, want := range map[string]string{"crash": "ended without", "error": "ERROR no", "hang": "did not answer"} {
		m, table := seatFirst(t, engineRoster(t, habit), gomoku.Game, "fake", map[string]string{"rule": "exact_five"})
		if habit == "hang" {
			table.Players[0].(*engine).grace = 100 * time.Millisecond
		}
		if err := table.Run(t.Context(), m); !Stopped(err) || !strings.Contains(err.Error(), want) || m.Over() {
			t.Errorf("%s: %v", habit, err)
		}
	}
}
