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
	nodeKilled, nodeCutOff, databaseCrashed, requestLost, answerLost, callCut, queryLost, commitLost, signalLost,
	callFailed, moveRepeated, moveTooLate, streamResumed,
}

func TestSeveralNodesUnderFaults(t *testing.T) {
	t.Parallel()
	c := startCluster(t, game.SeedOf(*faultSeed))
	c.setLuck(true)
	c.inflict(c.cutOffNode, c.killNode, c.crashDatabase)
	for c.going() && c.matches() < *faultMatches {
		c.inflict(c.cutOffNode, c.killNode, c.killNode, c.killNode, c.killAllNodes, c.crashDatabase, c.crashDatabase)
	}
	for c.going() && c.happened.missing(nodeCutOff) != nil {
		c.inflict(c.cutOffNode)
	}
	if !c.until(func() bool { return c.happened.missing(mustHappen...) == nil }) {
		t.Errorf("these never happened during play: %q", c.happened.missing(mustHappen...))
	}
	c.setLuck(false)
	c.play(50) // so that no join arrives late, after its player has gone
	c.finish()
	c.evidence().check(t)
	for i, n := range c.nodes {
		if found := regexp.MustCompile(`(?m)^.*(panic|` + storetest.Password + `).*`).FindString(n.log()); found != "" {
			t.Errorf("node %d logged: %.1000s", i, found)
		}
	}
}
