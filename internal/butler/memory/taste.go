package memory

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
)

// MealAt is a meal at a place, not yet rated.
func MealAt(id string, p *place.Place, at time.Time) Meal {
	name := []rune(p.Name)
	return Meal{ID: id, At: at, Place: string(name[:min(len(name), MaxName)]), Cuisines: p.Cuisines}
}

// Named finds a place in a set by its id or either name. Of any other, all that
// is known is the name and the cuisine that it suggests.
func Named(name string, set *place.Set) *place.Place {
	folded := Fold(name)
	for i := range set.Places {
		if p := &set.Places[i]; p.ID == name || Fold(p.Name) == folded || p.NameEN != "" && Fold(p.NameEN) == folded {
			return p
		}
	}
	return &place.Place{Name: name, Cuisines: place.CuisinesIn(name)}
}

// cuisine is the most specific that is known.
func (meal Meal) cuisine() string {
	if len(meal.Cuisines) == 0 {
		return ""
	}
	return meal.Cuisines[0]
}

// liking turns a rating into -1 to 1.
func (meal Meal) liking() float64 { return float64(meal.Rating-3) / 2 }

// likings are by the folded name of a place, so that they outlast a new import,
// and by cuisine.
type likings struct{ places, cuisines map[string]float64 }

// likings gives a place its latest rating. A cuisine has the mean of its meals'
// and of one indifferent meal, so that one bad dinner does not condemn it.
func (m *Memory) likings() likings {
	l, meals := likings{map[string]float64{}, map[string]float64{}}, map[string]float64{}
	for _, meal := range slices.Backward(m.meals()) {
		if meal.Rating == 0 {
			continue
		}
		if l.places[Fold(meal.Place)] = meal.liking(); meal.cuisine() != "" {
			l.cuisines[meal.cuisine()] += meal.liking()
			meals[meal.cuisine()]++
		}
	}
	for cuisine, n := range meals {
		l.cuisines[cuisine] /= n + 1
	}
	return l
}

func (m *Memory) meals() []Meal {
	if !m.Active() {
		return nil
	}
	return m.Meals
}

// Tastes are one person's likings among some places.
func (m *Memory) Tastes(set *place.Set) group.Tastes { return tastes([]likings{m.likings()}, set)[0] }

// tastes reads the set once, however many people there are.
func tastes(people []likings, set *place.Set) []group.Tastes {
	all, rated := make([]group.Tastes, len(people)), map[string]float64{}
	for i, l := range people {
		all[i] = group.Tastes{Cuisines: l.cuisines, Places: map[string]float64{}}
		maps.Copy(rated, l.places)
	}
	for at := 0; len(rated) > 0 && at < len(set.Places); at++ {
		p := &set.Places[at]
		for _, name := range []string{Fold(p.NameEN), Fold(p.Name)} { // a rating under its own name prevails
			if _, byAnybody := rated[name]; !byAnybody {
				continue
			}
			for i, l := range people {
				if liking, known := l.places[name]; known {
					all[i].Places[p.ID] = liking
				}
			}
		}
	}
	return all
}

// Inform gives members their tastes and weights, unless they have been given
// some already. memories is in the members' order, with nil for one who has none.
func Inform(members []group.Member, memories []*Memory, set *place.Set) {
	shared, people := together(memories), make([]likings, len(members))
	opinions := opinionsOf(memories, shared)
	for i, m := range memories {
		people[i] = m.likings()
		for name, liking := range opinions {
			if _, own := people[i].places[name]; !own {
				people[i].places[name] = liking
			}
		}
		if last := slices.IndexFunc(m.meals(), shared); last >= 0 && members[i].Weight == 0 {
			members[i].Weight = weight(m.Meals[last].GaveWay)
		}
	}
	for i, t := range tastes(people, set) {
		if given := members[i].Tastes; len(given.Places)+len(given.Cuisines) == 0 {
			members[i].Tastes = t
		}
	}
}

// together tells which meals are this group's: those that two of its memories
// hold. Where only one member has had any, there is nothing to compare, and all count.
func together(memories []*Memory) func(Meal) bool {
	holders, keepers := map[string]int{}, 0
	for _, m := range memories {
		if slices.ContainsFunc(m.meals(), func(meal Meal) bool { return meal.People > 1 }) {
			keepers++
		}
		for _, meal := range m.meals() {
			holders[meal.ID]++
		}
	}
	return func(meal Meal) bool { return meal.People > 1 && holders[meal.ID] >= min(keepers, 2) }
}

// opinionsOf is the group's memory: half its mean liking of each place where it has met.
func opinionsOf(memories []*Memory, shared func(Meal) bool) map[string]float64 {
	opinions, ratings := map[string]float64{}, map[string]float64{}
	for _, m := range memories {
		for _, meal := range m.meals() {
			if meal.Rating > 0 && shared(meal) {
				opinions[Fold(meal.Place)] += meal.liking()
				ratings[Fold(meal.Place)]++
			}
		}
	}
	for name, n := range ratings {
		opinions[name] /= 2 * n
	}
	return opinions
}

// weight doubles for somebody who was 25 points under the mean.
func weight(gaveWay float64) float64 {
	return math.Round(100*min(1+max(gaveWay, 0)/25, group.MaxWeight)) / 100
}

// GaveWay is how far under the group's mean an option left a member, if it
// names them as giving way. Weights are taken out first: otherwise counting for
// more would itself look like a new sacrifice.
func GaveWay(d *group.Decision, o *group.Option, name string) float64 {
	if !slices.ContainsFunc(o.GaveWay, func(c group.Compromise) bool { return c.Name == name }) {
		return 0
	}
	var own, total float64
	for _, m := range d.Members {
		loss := float64(100-o.Satisfaction[m.Name]) / max(m.Weight, 1)
		if total += loss; m.Name == name {
			own = loss
		}
	}
	return max(0, math.Round(own-total/float64(len(d.Members))))
}
