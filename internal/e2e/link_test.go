package e2e

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/fairtable/fairtable/game"
)

// A link carries one process's connections to PostgreSQL, and loses some of what they say.
type link struct {
	luck
	happened     *happenings
	addr, server string
	// stalled, while locked, holds everything back, to deliver it late.
	stalled sync.RWMutex
}

func newLink(t *testing.T, seed game.Seed, happened *happenings, server string) *link {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	l := &link{luck: luck{random: seed.Rand()}, happened: happened, addr: listener.Addr().String(), server: server}
	go func() {
		for {
			node, err := listener.Accept()
			if err != nil {
				return
			}
			go l.carry(node)
		}
	}()
	return l
}

// through returns a database's URL by way of the link. Its pool is small, since each
// loss has the whole pool opened again, at the cost of a process for each connection.
func (l *link) through(url string) string {
	return strings.Replace(url, l.server, l.addr, 1) + "&pool_max_conns=4"
}

// spare loses nothing during a start, since a process that cannot open its database exits.
func (l *link) spare(start func()) {
	defer l.bad.Store(l.bad.Swap(false))
	start()
}

func (l *link) carry(node net.Conn) {
	defer node.Close()
	server, err := net.Dial("tcp", l.server)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		l.carryQueries(node, server)
	}()
	l.carryAnswers(bufio.NewReader(server), node)
}

func (l *link) deliver(to net.Conn, data []byte) error {
	l.stalled.RLock()
	defer l.stalled.RUnlock()
	_, err := to.Write(data)
	return err
}

func (l *link) carryQueries(from, to net.Conn) {
	for buffer := make([]byte, 16<<10); ; {
		n, err := from.Read(buffer)
		if err == nil && l.strikes(300) {
			l.happened.add(queryLost)
			return
		}
		if err != nil || l.deliver(to, buffer[:n]) != nil {
			return
		}
	}
}

// Types of the server's messages.
const (
	notification    = 'A'
	commandComplete = 'C'
	readyForQuery   = 'Z' // with "I" if no transaction is open
)

func (l *link) carryAnswers(from *bufio.Reader, to net.Conn) {
	var pending []byte
	for wrote := false; ; {
		message, err := readMessage(from)
		if err != nil {
			return
		}
		switch kind, body := message[0], string(message[5:]); {
		case kind == notification && l.strikes(40):
			l.happened.add(signalLost)
			message = nil
		case kind == commandComplete:
			wrote = body == "COMMIT\x00" || body == "INSERT 0 1\x00"
		case kind == readyForQuery && wrote && body == "I" && l.strikes(25):
			l.happened.add(commitLost)
			return
		case kind == readyForQuery:
			wrote = false
		}
		// A write's answer is kept back until it is known whether it is to be lost.
		if pending = append(pending, message...); from.Buffered() == 0 && !wrote {
			if l.deliver(to, pending) != nil {
				return
			}
			pending = pending[:0]
		}
	}
}

// readMessage reads a type, a length that counts itself, and a body.
func readMessage(from *bufio.Reader) ([]byte, error) {
	head, err := from.Peek(5)
	if err != nil {
		return nil, err
	}
	message := make([]byte, 1+binary.BigEndian.Uint32(head[1:]))
	_, err = io.ReadFull(from, message)
	return message, err
}
