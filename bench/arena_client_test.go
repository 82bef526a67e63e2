package bench

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var era = flag.String("era", "2025-11-25", "the revision of MCP that the arena's clients speak")

// A caller calls tools over one connection. It shares the cores with the server,
// so it does as little as it can, and the same for both sides of a ratio.
type caller struct {
	conn   net.Conn
	in     *bufio.Reader
	out    []byte
	answer bytes.Buffer
}

func dial(b *testing.B, url string) *caller {
	conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { conn.Close() })
	return &caller{conn: conn, in: bufio.NewReader(conn)}
}

// call returns the whole JSON-RPC answer, which is good until the next call.
func (c *caller) call(tool, arguments string) ([]byte, error) {
	meta := ""
	if *era >= "2026" {
		meta = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"` + *era + `","io.modelcontextprotocol/clientCapabilities":{}}`
	}
	body := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":{` + arguments + `}` + meta + `}}`
	c.out = fmt.Appendf(c.out[:0], "POST /mcp HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"+
		"Mcp-Protocol-Version: %s\r\nMcp-Method: tools/call\r\nMcp-Name: %s\r\nContent-Length: %d\r\n\r\n%s", c.conn.RemoteAddr(), *era, tool, len(body), body)
	if _, err := c.conn.Write(c.out); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(c.in, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	c.answer.Reset()
	if _, err := c.answer.ReadFrom(response.Body); err != nil {
		return nil, err
	}
	answer := c.answer.Bytes()
	if response.StatusCode != http.StatusOK || !bytes.Contains(answer[:min(len(answer), 40)], []byte(`"result"`)) || field(answer, "status") == "error" {
		return nil, fmt.Errorf("%s: %s: %.400s", tool, response.Status, answer)
	}
	return answer, nil
}

// field returns the first string or number under a key in a tool's payload.
func field(answer []byte, key string) string {
	_, rest, _ := bytes.Cut(answer, []byte(`\"`+key+`\":`))
	rest = bytes.TrimPrefix(rest, []byte(`\"`))
	return string(rest[:max(bytes.IndexAny(rest, `\,}`), 0)])
}

// A hall is tables at which guests play Gomoku at random, match after match.
type hall struct {
	think time.Duration // on average, before each move

	moves   atomic.Int64
	closed  atomic.Bool
	players sync.WaitGroup
	callers []*caller

	mu    sync.Mutex
	wakes []time.Duration // from sending a move until the opponent has it
}

// open gives each player a connection to each server, to use in turn as a balancer would.
func (h *hall) open(b *testing.B, tables int, urls ...string) {
	for table := range tables {
		sent := new(atomic.Pointer[time.Time])
		for seat := range 2 {
			var own []*caller
			for _, url := range urls {
				own = append(own, dial(b, url))
			}
			h.callers = append(h.callers, own...)
			h.players.Go(func() {
				if err := h.play(own, table, seat, sent); !h.closed.Load() {
					b.Error(err)
				}
			})
		}
	}
}

func (h *hall) close() {
	h.closed.Store(true)
	for _, c := range h.callers {
		c.conn.Close()
	}
	h.players.Wait()
}

func (h *hall) play(own []*caller, table, seat int, sent *atomic.Pointer[time.Time]) error {
	name, random := fmt.Sprintf(`"mac_addr":"p%d-%d"`, table, seat), rand.New(rand.NewPCG(uint64(table), uint64(seat)))
	join := name + `,"game_id":"gomoku","room":"` + strconv.Itoa(table) + `"`
	for turn, tool, arguments := table+seat, "join_game", join; ; turn++ {
		answer, err := own[turn%len(own)].call(tool, arguments)
		if err != nil {
			return err
		}
		if tool == "submit_action" {
			h.moves.Add(1)
		}
		status, room := field(answer, "status"), name+`,"room_id":"`+field(answer, "room_id")+`"`
		if tool == "get_game_state" && status == "your_turn" {
			h.woke(time.Since(*sent.Load()))
		}
		switch status {
		case "your_turn":
			move := fmt.Sprintf(`%s,"move_number":%s,"action_data":"{\"action\":\"place\",\"amount\":%s}"`, room, field(answer, "move_number"), anyPoint(answer, random))
			if h.think > 0 {
				time.Sleep(h.think/2 + time.Duration(random.Int64N(int64(h.think))))
			}
			sent.Store(new(time.Now()))
			tool, arguments = "submit_action", move
		case "others_turn":
			tool, arguments = "get_game_state", room
		default:
			tool, arguments = "join_game", join
		}
	}
}

// anyPoint picks one of the legal moves that an answer lists.
func anyPoint(answer []byte, random *rand.Rand) string {
	_, moves, _ := bytes.Cut(answer, []byte(`\"moves\":[`))
	moves = moves[:bytes.IndexByte(moves, ']')]
	if point := field(moves[random.IntN(len(moves)):], "amount"); point != "" {
		return point
	}
	return field(moves, "amount")
}

func (h *hall) woke(after time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wakes = append(h.wakes, after)
}

// takeWakes returns the wake-ups since it was last called.
func (h *hall) takeWakes() (wakes []time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	wakes, h.wakes = h.wakes, nil
	return wakes
}
