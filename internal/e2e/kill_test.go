package e2e

import (
	"flag"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
)

var kills = flag.Int("kills", 12, "times that the server on SQLite is killed")

func TestKilledAtRandomMoments(t *testing.T) {
	t.Parallel()
	db, seed := sqliteFile(t), game.SeedOf(*faultSeed)
	s := serveWith(t, startModel(t).env, program, db, crowdFlags...)
	c := newCrowd(t, s.URL, db, &happenings{}, 3*time.Minute+time.Duration(*kills)*time.Second)
	c.start(seed, circles)
	c.holdTournaments(seed)
	restart := func() {
		s.Kill()
		c.happened.add(nodeKilled)
		c.comeBack(s.Start)
	}
	for random, n := seed.Rand(), 0; (n < *kills || c.happened.missing(moveRepeated, streamResumed) != nil) && c.play(10+random.IntN(80)); n++ {
		restart()
	}
	c.finish()
	restart() // so that the records come from the disk
	e := c.evidence()
	if e.check(t); !t.Failed() {
		plantFaults(t, e)
	}
}
