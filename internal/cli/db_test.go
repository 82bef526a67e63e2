package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

func (s *served) get(path string) string { return s.send(http.MethodGet, "", path, "") }

func (s *served) post(token, path, body string) string {
	return s.send(http.MethodPost, token, path, body)
}

// send returns an answer's status, Retry-After and body, as one text.
func (s *served) send(method, token, path, body string) string {
	s.t.Helper()
	r, _ := http.NewRequestWithContext(s.t.Context(), method, s.at.URL+path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return fmt.Sprintf("%d retry=%s %s", response.StatusCode, response.Header.Get("Retry-After"), text)
}

// found returns the first match of a pattern, which must have one.
func found(t *testing.T, pattern, text string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no %s in %.900s", pattern, text)
	}
	return match[len(match)-1]
}

func await(t *testing.T, want string, ask func() string) {
	t.Helper()
	for until := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if got := ask(); strings.Contains(got, want) {
			return
		} else if time.Now().After(until) {
			t.Fatalf("got %.900s, want %s", got, want)
		}
	}
}

func (s *served) db(args ...string) string {
	cmd := exec.CommandContext(s.t.Context(), "fairtable", append([]string{"db", "--lang", "en"}, args...)...)
	cmd.Env = s.Env
	out, _ := cmd.CombinedOutput()
	return string(out)
}

// A board is a game of Gomoku between two players, which nobody wins.
type board struct {
	*served
	room   string
	tokens [2]string // in the order of play
	moves  int       // that were acknowledged
}

func newBoard(s *served) *board {
	b := &board{served: s, tokens: [2]string{s.player("add", "black").Token, s.player("add", "white").Token}}
	const join = `{"game":"gomoku","clock_ms":3600000}`
	s.post(b.tokens[0], "/api/v1/queues/join", join)
	answer := s.post(b.tokens[1], "/api/v1/queues/join", join)
	if b.room = found(s.t, `room_\w+`, answer); strings.Contains(answer, `"legal"`) {
		b.tokens[0], b.tokens[1] = b.tokens[1], b.tokens[0]
	}
	return b
}

// move sends the next move, or again the one that was refused.
func (b *board) move() string {
	answer := b.post(b.tokens[b.moves%2], "/api/v1/matches/"+b.room+"/moves", fmt.Sprintf(`{"move":"%c1","move_number":%d}`, 'a'+b.moves, b.moves/2+1))
	if strings.HasPrefix(answer, "200") {
		b.moves++
	}
	return answer
}

func (b *board) refuses(why string) {
	b.t.Helper()
	found(b.t, `^503 retry=1 {"code":"store-down".*database `+why+`.*same move_number`, b.move())
}

// holdsWhatItAcknowledged kills the server, and reads its database.
func (b *board) holdsWhatItAcknowledged(address string) {
	b.t.Helper()
	_, _ = b.Process.Kill(), b.Wait()
	if moves, err := storetest.OpenAt(b.t, address).Moves(b.t.Context(), b.room, 0, 99); len(moves) != b.moves || err != nil {
		b.t.Errorf("%d moves are stored, and %d were acknowledged: %v", len(moves), b.moves, err)
	}
}

func TestPlayGoesOnAfterACopyAndAnOutage(t *testing.T) {
	t.Parallel()
	pg := storetest.StartPostgres(t)
	url, b := pg.Database(t), newBoard(serveJSON(t, ""))
	found(t, `^200`, b.move())
	ann := b.player("add", "ann").Token
	tournament := found(t, `"id":"(\w+)"`, b.post(b.at.Token, "/api/v1/tournaments", `{"game":"gomoku","players":["agent:ann","bot:random"],"games":2}`))
	nextGame := func() (room string) {
		return found(t, `room_\w+`, b.post(ann, "/api/v1/queues/join?wait_ms=18000", `{"game":"gomoku","room":"`+tournament+`"}`))
	}
	begun := nextGame()

	found(t, `stop it first`, b.db("copy", url))
	found(t, `"name": "moves",\s+"rows": [12]\b`, b.db("backup", filepath.Join(t.TempDir(), "backup.db"), "--json"))
	b.stop(syscall.SIGTERM)
	shown := b.db("copy", url)
	found(t, `(?s)read every row back the same.*tournaments +1`, shown)

	b.served = serveJSON(t, "", "--db", url)
	found(t, `^200`, b.move())
	found(t, `^200`, b.post(ann, "/api/v1/matches/"+begun+"/resign", ""))
	found(t, `^200`, b.post(ann, "/api/v1/matches/"+nextGame()+"/resign", ""))
	await(t, `"finished"`, func() string { return b.get("/api/v1/tournaments/" + tournament) })

	pg.Crash()
	b.refuses("cannot be reached")
	found(t, `^200.*same move_number.*store-down.*"isError":true`, b.post(ann, "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_games"}}`))
	shown += found(t, pg.Addr+`/\w+: the database cannot be reached.*`, b.db("prune", "--older-than", "1d", "--db", url))
	pg.Start()
	found(t, `^200`, b.move())
	b.holdsWhatItAcknowledged(url)
	if found(t, `the database failed.*`+pg.Addr, b.stderr.String()); strings.Contains(shown+b.stderr.String(), storetest.Password) {
		t.Error("the password was shown")
	}
}

func TestOldMenusGoByCommandAndByRetention(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "test.db")
	s := serveJSON(t, "", "--db", path)
	db, err := store.Open(t.Context(), path, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for _, days := range []int{1, 10, 100} {
		if err := db.AddMenu(store.Menu{ID: fmt.Sprint(days), CreatedAt: time.Now().AddDate(0, 0, -days)}); err != nil {
			t.Fatal(err)
		}
	}
	var dry struct{ Menus int }
	if err := json.Unmarshal([]byte(s.db("prune", "--db", path, "--older-than", "12h", "--dry-run", "--json")), &dry); err != nil || dry.Menus != 3 {
		t.Errorf("a dry run finds %d: %v", dry.Menus, err)
	}
	found(t, `Unused menus +1\n`, s.db("prune", "--db", path, "--older-than", "30d"))
	s.stop(syscall.SIGTERM)
	serveJSON(t, "", "--db", path, "--retain", "7d")
	await(t, "left: 1 ", func() string {
		left, err := db.Menus(t.Context(), store.Page{Limit: 9})
		return fmt.Sprint("left: ", len(left), " ", err)
	})
}
