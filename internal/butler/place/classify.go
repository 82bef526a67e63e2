package place

import (
	"slices"
	"strings"
)

var activities = []term{
	newTerm("exhibition", "博物|美术馆|艺术馆|纪念馆|展览|展馆|科技馆|画廊|museum|gallery|arts centre"),
	newTerm("hiking", "登山|徒步|爬山|自然风光|森林公园|trail|peak|nature reserve"),
	newTerm("park", "公园|花园|植物园|绿道|garden"),
	newTerm("shopping", "购物|商场|商业街|步行街|市集|mall|market|marketplace|department store"),
	newTerm("cinema", "电影|影院|影城|movie"),
	newTerm("sightseeing", "景点|景观|景区|古迹|名胜|旅游|寺庙|校园|sight|attraction|viewpoint|landmark|temple|place of worship"),
	newTerm("zoo", "动物园|海洋馆|水族馆|aquarium"),
	newTerm("theme_park", "游乐|乐园|amusement park|water park"),
	newTerm("bookshop", "书店|图书馆|bookstore|book|library"),
	newTerm("show", "剧院|剧场|音乐厅|演出|theatre|theater|concert"),
	newTerm("karaoke", "唱歌|ktv"),
	newTerm("sport", "运动|体育馆|球馆|游泳|攀岩|climbing|bowling"),
}

// The activities that are under a roof, or under none, by their nature.
var (
	indoors  = []string{"exhibition", "cinema", "bookshop", "show", "karaoke", "cafe", "bar"}
	outdoors = []string{"park", "hiking"}
)

// OpenAir reports whether the place is for an activity that has no roof, whatever its listing says.
func (p *Place) OpenAir() bool { return slices.ContainsFunc(outdoors, p.Offers) }

// A Class is what a listing's category says of a place.
type Class struct {
	category             string
	kind                 Kind // empty if the words do not say
	cuisines, activities []string
}

// Classify reads a listing's words for a cuisine or an activity.
func Classify(category string) Class {
	c := Class{category: category, cuisines: CuisinesIn(category)}
	only := func(codes ...string) bool {
		return !slices.ContainsFunc(c.cuisines, func(code string) bool { return !slices.Contains(codes, code) })
	}
	switch {
	case c.cuisines == nil:
		folded := strings.NewReplacer("theme park", "游乐", "amusement park", "游乐", "water park", "游乐").Replace(fold(category))
		for _, t := range activities {
			if t.in(folded) {
				c.kind, c.activities = Sight, append(c.activities, t.code)
			}
		}
	case only("coffee", "tea", "dessert"):
		c.kind = Cafe
	case only("bar"):
		c.kind = Bar
	default:
		c.kind = Restaurant
	}
	return c
}

// Apply fills in what follows from the category, and leaves what p already has.
// A place of no known kind is taken for a restaurant.
func (c Class) Apply(p *Place) {
	p.Category, p.Cuisines, p.Activities = c.category, c.cuisines, c.activities
	if p.Kind == "" {
		p.Kind = c.kind
	}
	switch p.Kind {
	case "":
		p.Kind = Restaurant
	case Cafe, Bar:
		p.Activities = []string{string(p.Kind)}
	case Sight:
		if p.Activities == nil {
			p.Activities = []string{"sightseeing"}
		}
	case Restaurant:
	}
	if p.Settings == nil {
		for _, activity := range p.Activities {
			if in := slices.Contains(indoors, activity); in || slices.Contains(outdoors, activity) {
				p.Settings.Set(map[bool]string{true: "indoor", false: "outdoor"}[in], Yes)
			}
		}
		if p.Kind == Sight && len(p.Settings) == 1 {
			p.Settings.assume("indoor", No)
			p.Settings.assume("outdoor", No)
		}
	}
	if slices.Contains(p.Cuisines, "halal") {
		p.Diets.assume("halal", Yes)
	}
	if slices.Contains(p.Cuisines, "vegetarian") {
		p.Diets.assume("vegetarian", Yes)
		if strings.Contains(strings.ToLower(c.category), "vegan") || strings.Contains(c.category, "纯素") {
			p.Diets.assume("vegan", Yes)
		}
	}
	if p.Diets.Of("vegan") == Yes {
		p.Diets.assume("vegetarian", Yes)
	}
	if p.Diets.Of("halal") == Yes {
		p.Without.assume("pork", Yes)
	}
}

func (f *Facts) assume(code string, fact Fact) {
	if f.Of(code) == Unknown {
		f.Set(code, fact)
	}
}
