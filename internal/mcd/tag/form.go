package tag

import "github.com/fairtable/fairtable/internal/lazy"

const (
	courses  = "main side drink dessert"
	meats    = "beef pork chicken fish"
	anything = meats + " egg spicy fried dairy sugary coffee vegetable fruit"
)

// A form is a kind of product, as the last noun of its name gives it.
type form int

const (
	unknownForm form = iota
	bundle           // several foods under one code
	sauce
	goods
	cup // goods, or what a food comes in
	burger
	wrap
	hotcake
	congee
	dish // any other main
	soup
	snack // a side that is, or may be, meat
	potato
	salad
	corn
	cutFruit
	egg
	bread
	plainDrink
	sweetDrink
	iceCreamDrink
	otherDrink
	iceCream
	pie
	cake
)

func (f form) isFood() bool  { return forms[f].course != "" }
func (f form) isExtra() bool { return f == sauce || f == goods }

// forms says what each form has, what it may have, and what else it may have
// when its name has words that the rules do not know.
var forms = map[form]struct {
	course, has, may, ifUnexplained string
	filled                          bool // holds meat unless the name says otherwise
}{
	unknownForm:   {may: anything},
	bundle:        {may: anything},
	burger:        {course: "main", has: "burger", may: "dairy egg", ifUnexplained: "spicy fried", filled: true},
	wrap:          {course: "main", has: "wrap", may: "dairy egg", ifUnexplained: "spicy fried", filled: true},
	hotcake:       {course: "main", has: "sugary", may: "dairy egg pork", ifUnexplained: meats + " spicy"},
	congee:        {course: "main", has: "soup", ifUnexplained: "egg spicy", filled: true},
	dish:          {course: "main", may: "dairy egg", ifUnexplained: "spicy fried", filled: true},
	soup:          {course: "side", has: "soup", may: meats + " dairy egg", ifUnexplained: "spicy"},
	snack:         {course: "side", ifUnexplained: "spicy fried dairy egg", filled: true},
	potato:        {course: "side", has: "fried", ifUnexplained: "spicy dairy"},
	salad:         {course: "side", has: "vegetable", may: "dairy egg", ifUnexplained: "spicy", filled: true},
	corn:          {course: "side", has: "vegetable", ifUnexplained: "spicy dairy"},
	cutFruit:      {course: "side", has: "fruit", ifUnexplained: "dairy sugary"},
	egg:           {course: "side", has: "egg", ifUnexplained: meats + " spicy dairy"},
	bread:         {course: "side", may: "dairy egg", ifUnexplained: meats + " spicy sugary"},
	plainDrink:    {course: "drink", ifUnexplained: "sugary dairy fruit"},
	sweetDrink:    {course: "drink", has: "sugary", ifUnexplained: "dairy fruit"},
	iceCreamDrink: {course: "drink", has: "sugary dairy", ifUnexplained: "coffee fruit"},
	otherDrink:    {course: "drink", may: "sugary dairy coffee fruit"},
	iceCream:      {course: "dessert", has: "sugary dairy", ifUnexplained: "coffee fruit egg"},
	pie:           {course: "dessert", has: "sugary fried", may: "dairy", ifUnexplained: "fruit egg"},
	cake:          {course: "dessert", has: "sugary", may: "dairy egg", ifUnexplained: "coffee fruit"},
}

// places are the headings that tell the form of all that is under them.
var places = []struct {
	heading *lazy.Pattern
	form    form
}{
	{lazy.Regexp(`周边|玩具|图书|礼品|餐具`), goods},
	{lazy.Regexp(`^(选择?|套餐内)*(蘸酱|酱料|酱)$`), sauce},
	{lazy.Regexp(`^(选择?|套餐内)*(饮料|饮品|冷饮|热饮)$`), otherDrink},
	{lazy.Regexp(`^冰淇淋$`), iceCream},
	{lazy.Regexp(`^(选择?|套餐内)*(甜品|派)$`), cake},
	{lazy.Regexp(`^(选择?|套餐内)*主食`), dish},
	{lazy.Regexp(`^(选择?|套餐内|随心配)*小食$`), snack},
}
