package reading

import (
	"slices"
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/butler/constraint"
)

// A class is the part that a word plays.
type class int

const (
	unknown class = iota
	filler

	// What parts clauses.
	stop
	comma
	but
	and
	correction // "no wait": what follows replaces what came before

	// What is talked about.
	ingredient
	cuisine
	style
	spice
	diet
	activity
	quality // kind and value are wanted as they stand, or with bad, unwanted
	day
	queue
	idiom // a whole constraint

	// Figures.
	number
	money
	clock
	minutes
	metres
	people

	// What is said of them.
	marker
	force // must or wish
	hedge
	cue // value says which
	person
	occasion // kind is the field
	vague    // a need with no value; kind is what to ask
	weather
	period // of the day
)

// A stance is what somebody thinks of a topic.
type stance int

const (
	bare stance = iota
	want
	avoid
	okay
	allergic
	notAllergic
	only
	except
)

// A side is where a marker's topic stands.
type side int

const (
	either side = iota
	ahead
	behind
)

// A word is an entry of the lexicon.
type word struct {
	class    class
	kind     constraint.Kind
	value    string
	stance   stance
	side     side
	strength constraint.Strength
	stated   bool
	negator  bool // it turns the marker after it round
	softened bool // "not very"
	bad      bool // a quality that nobody asks for, such as noisy
}

func (w word) isTopic() bool   { return w.class >= ingredient && w.class <= idiom }
func (w word) isFigure() bool  { return w.class >= number && w.class <= people }
func (w word) isContent() bool { return w.isTopic() || w.isFigure() }
func (w word) isFood() bool    { return w.class >= ingredient && w.class <= spice }
func (w word) isPastime() bool { return w.class == cuisine || w.class == activity }
func (w word) is(name string) bool {
	return w.class == cue && w.value == name
}

// A dictionary maps phrases to words. It also holds every prefix of a phrase, as
// an unknown word, so that a search knows when to stop.
type dictionary map[string]word

var lexicon = sync.OnceValue(newDictionary)

func newDictionary() dictionary {
	d := dictionary{}
	d.addFillers()
	d.addVocabulary()
	d.addTopics()
	d.addMarkers()
	d.addCues()
	d.addPeople()
	d.addOccasions()
	return d
}

// add takes phrases between bars, where a(b|c|) stands for ab, ac and a. A later
// phrase replaces an earlier one.
func (d dictionary) add(w word, phrases string) {
	for _, phrase := range expand(phrases) {
		for _, form := range []string{phrase, strings.ReplaceAll(phrase, "'", "")} {
			if form != phrase && slices.Contains(strings.Fields("well were ill shed shell wed hell id"), form) { // other words
				continue
			}
			for i := range form {
				if _, found := d[form[:i]]; !found {
					d[form[:i]] = word{}
				}
			}
			d[form] = w
		}
	}
}

func expand(pattern string) (all []string) {
	heads := []string{""}
	for pattern += "|"; pattern != ""; {
		at := strings.IndexAny(pattern, "(|")
		text, tails, closed := pattern[:at], []string{""}, pattern[at] == '|'
		if pattern = pattern[at+1:]; !closed {
			var group string
			group, pattern, _ = strings.Cut(pattern, ")")
			tails = strings.Split(group, "|")
		}
		var longer []string
		for _, head := range heads {
			for _, tail := range tails {
				longer = append(longer, head+text+tail)
			}
		}
		if heads = longer; closed {
			all, heads = append(all, heads...), []string{""}
		}
	}
	return all
}
