package e2e

import (
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

// A cluster is three nodes and a worker on one PostgreSQL with a crowd at play, and what can be done to it.
type cluster struct {
	*crowd
	pg       *storetest.Postgres
	nodes    []*node
	worker   *worker
	balancer *balancer
	random   *game.Rand
	listed   map[string]bool // the ids that nodes have had
}

type node struct {
	*Server
	link *link
	id   string
}

type worker struct {
	*process
	link  *link
	model *scriptedModel // its own, so that it is known to be in a game
}

func (w *worker) Start() { w.start(`"node"`) }

func startCluster(t *testing.T, seed game.Seed) *cluster {
	c, happened := &cluster{pg: storetest.StartPostgres(t), random: seed.Rand(), listed: map[string]bool{}}, &happenings{}
	db, model := c.pg.Database(t), startModel(t)
	var servers []*Server
	for i := range 3 {
		l := newLink(t, seed.Derive("link", i), happened, c.pg.Addr)
		servers = append(servers, serveWith(t, model.env, program, l.through(db), crowdFlags...))
		c.nodes = append(c.nodes, &node{servers[i], l, c.newcomer(t, db)})
	}
	c.worker = &worker{link: newLink(t, seed.Derive("worker", 0), happened, c.pg.Addr), model: startModel(t)}
	c.worker.process = newProcess(t, c.worker.model.env, program, "worker", "--json", "--db", c.worker.link.through(db))
	c.worker.Start()
	c.balancer = newBalancer(seed.Derive("balancer", 0), happened, servers)
	c.crowd = newCrowd(t, listen(t, c.balancer), db, happened, 3*time.Minute+time.Duration(*faultMatches)*2*time.Second)
	c.think = 100 * time.Millisecond
	c.start(seed, circles)
	c.holdTournaments(seed)
	return c
}

// newcomer returns the id of the node that has just started.
func (c *cluster) newcomer(t *testing.T, db string) (found string) {
	each, done := snapshot(t, db)
	defer done()
	var id string
	each(`select id from nodes where serves = 1`, func() {
		if !c.listed[id] {
			c.listed[id], found = true, id
		}
	}, &id)
	return found
}

func (c *cluster) setLuck(bad bool) {
	c.balancer.bad.Store(bad)
	c.worker.link.bad.Store(bad)
	for _, n := range c.nodes {
		n.link.bad.Store(bad)
	}
}

// inflict causes faults in a drawn order, each once some more moves have been played.
func (c *cluster) inflict(faults ...func()) {
	game.Shuffle(c.random, faults)
	for i := 0; i < len(faults) && c.play(10+c.random.IntN(60)); i++ {
		faults[i]()
	}
}

func (c *cluster) caused(fault happening) {
	c.happened.add(fault)
	c.t.Logf("%s %s, after %d moves", time.Now().Format("15:04:05.000"), fault, c.moves()) // to read beside the nodes' logs
}

func (c *cluster) anyNode() *node { return c.nodes[c.random.IntN(len(c.nodes))] }

// killNode lets the other two play on for a while.
func (c *cluster) killNode() {
	n := c.anyNode()
	n.Kill()
	c.play(c.random.IntN(40))
	c.restart(n)
}

func (c *cluster) killAllNodes() {
	for _, n := range c.nodes {
		n.Kill()
	}
	for _, n := range c.nodes {
		c.restart(n)
	}
}

func (c *cluster) restart(n *node) {
	c.caused(nodeKilled)
	n.link.spare(n.Start)
	n.id = c.newcomer(c.t, c.db)
}

// killWorker waits until it has asked its model for a move.
func (c *cluster) killWorker() {
	w := c.worker
	w.model.snag.Store(true)
	if c.until(func() bool { return !w.model.snag.Load() }) {
		w.kill()
		c.caused(workerKilled)
		w.link.spare(w.Start)
	}
}

func (c *cluster) crashDatabase() {
	c.pg.Crash()
	c.caused(databaseCrashed)
	time.Sleep(time.Duration(500+c.random.IntN(1000)) * time.Millisecond)
	c.comeBack(c.pg.Start)
}

// cutOffNode holds a node's traffic with the database until the others take it for
// dead. It comes back with old writes in flight, and believing that it is still a host.
func (c *cluster) cutOffNode() {
	n := c.anyNode()
	n.link.stalled.Lock()
	defer n.link.stalled.Unlock()
	c.balancer.slow.Store(n.URL())
	defer c.balancer.slow.Store("")
	own, adopted := map[string]bool{}, false
	c.until(func() bool {
		time.Sleep(250 * time.Millisecond)
		var id, host string
		left := false
		each, done := snapshot(c.t, c.db)
		defer done()
		each(`select id, host from matches where ended_at is null`, func() {
			if host == n.id {
				own[id], left = true, true
			} else if own[id] {
				adopted = true
			}
		}, &id, &host)
		return adopted || !left
	})
	if adopted {
		c.caused(nodeCutOff)
	}
}
