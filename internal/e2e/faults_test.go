package e2e

import (
	"flag"
	"regexp"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

var (
	faultMatches = flag.Int("matches", 0, "faults go on until so many matches have begun; the full form has 200")
	faultSeed    = flag.String("seed", "1", "any text; it decides the order of the faults, the proxies' luck and the players' choices")
)

var mustHappen = []happening{
	nodeKilled, nodeCutOff, workerKilled, databaseCrashed, requestLost, answerLost, callCut, queryLost, commitLost, signalLost,
	callFailed, moveRepeated, moveTooLate, streamResumed,
}

func TestSeveralNodesUnderFaults(t *testing.T) {
	t.Parallel()
	c := startCluster(t, game.SeedOf(*faultSeed))
	c.setLuck(true)
	c.inflict(c.killWorker)
	c.inflict(c.killNode, c.crashDatabase)
	for c.going() && c.matches() < *faultMatches {
		c.inflict(c.cutOffNode, c.killNode, c.killNode, c.killNode, c.killAllNodes, c.killWorker, c.crashDatabase, c.crashDatabase)
	}
	for c.going() && c.happened.missing(nodeCutOff) != nil {
		c.inflict(c.cutOffNode)
	}
	c.until(func() bool { return c.happened.missing(mustHappen...) == nil })
	if missing := c.happened.missing(mustHappen...); missing != nil {
		t.Errorf("these never happened during play: %q", missing)
	}
	c.setLuck(false)
	c.play(50) // so that no join arrives late, after its player has gone
	c.finish()
	c.evidence().check(t)
	for i, p := range []*process{c.nodes[0].process, c.nodes[1].process, c.nodes[2].process, c.worker.process} {
		if found := alarming.FindString(p.log()); found != "" {
			t.Errorf("%s %d logged: %.1000s", p.command[1], i, found)
		} else if t.Failed() {
			t.Logf("%s %d last logged:\n%s", p.command[1], i, p.lastLogged())
		}
	}
}

var alarming = regexp.MustCompile(`(?m)^.*(panic|a tournament stopped|a game failed|` + storetest.Password + `).*`)
