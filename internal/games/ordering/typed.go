package ordering

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/ordering/draft"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// maxTyped is ten times a long plan.
const maxTyped = 4096

var shortFormHint = lang.T(
	`type "impossible", or orders and then plates: OFFER SET(FOOD FOOD) COUPON card; A: FOOD FOOD`,
	`输入“无解”，或先写订单再写餐盘：商品 套餐(食物 食物) 券 购卡; A: 食物 食物`)

// Parse reads the short form. An answer is final, so a word that names nothing,
// or a diner left out, is taken for a slip. Nothing is added up or judged.
func (s *state) Parse(_ game.Seat, typed string) (game.Move, error) {
	a, err := readTyped(typed, draft.GlossaryOf(s.puzzle.Menu, s.puzzle.Task))
	if err != nil {
		return "", lang.Errorf("%v (%s)", "%v（%s）", err, shortFormHint)
	}
	return a.move(), nil
}

// A typist builds an answer from the parts of a line.
type typist struct {
	draft.Glossary
	answer
}

var separators = strings.NewReplacer(",", " ", "、", " ", "|", ";", "。", ";", " + ", " ")

func readTyped(typed string, g draft.Glossary) (*answer, error) {
	if len(typed) > maxTyped {
		return nil, lang.Errorf("the line is longer than %d bytes", "这一行超过了 %d 字节", maxTyped)
	}
	typed = separators.Replace(strings.ToLower(strings.Join(strings.Fields(width.Fold.String(typed)), " ")))
	if slices.Contains([]string{"impossible", "infeasible", "无解", "不可能"}, strings.Trim(typed, ` ;.!"“”`)) {
		return impossible(), nil
	}
	t := typist{g, answer{Plan: &order.Plan{}}}
	for part := range strings.SplitSeq(typed, ";") {
		if err := t.part(strings.TrimSpace(part)); err != nil {
			return nil, err
		}
	}
	if len(t.Orders) == 0 {
		return nil, lang.Errorf("nothing is ordered", "还没有写订单")
	}
	for _, diner := range g.Diners {
		if !slices.ContainsFunc(t.Plates, func(p order.Plate) bool { return p.Diner == diner[0] }) {
			return nil, lang.Errorf("%s has no plate", "还没有写 %s 的餐盘", diner[0])
		}
	}
	return &t.answer, nil
}

var totalPattern = lazy.Regexp(`^(?:total|总价|合计)[ :=]*(.*)$`)

// part reads what stands between two semicolons.
func (t *typist) part(part string) error {
	body, figure, claimed := strings.Cut(part, "=")
	diner, foods, isPlate := strings.Cut(body, ":")
	switch total := totalPattern.FindStringSubmatch(part); {
	case part == "":
	case part == "optimal", part == "最优":
		t.Status = order.Optimal
	case total != nil:
		fen, err := order.ParseYuan(total[1])
		t.Total = &fen
		return err
	case isPlate:
		if err := t.plate(strings.TrimSpace(diner), foods); err != nil || !claimed {
			return err
		}
		return t.claimEnergy(figure)
	default:
		if err := t.order(body); err != nil || !claimed {
			return err
		}
		fen, err := order.ParseYuan(figure)
		t.Claims = append(t.Claims, score.Claim{Kind: score.OrderCosts, Order: len(t.Orders) - 1, Value: int64(fen)})
		return err
	}
	return nil
}

func (t *typist) plate(name, foods string) error {
	diner, err := t.Diners.LookUp(name, lang.T("diner", "用餐人"))
	if err != nil {
		return err
	}
	codes, err := t.foodsIn(foods)
	t.Plates = append(t.Plates, order.Plate{Diner: diner, Foods: codes})
	return err
}

func (t *typist) claimEnergy(figure string) error {
	kcal, err := strconv.ParseInt(strings.TrimSpace(strings.TrimSuffix(figure, "kcal")), 10, 32)
	if err != nil {
		return lang.Errorf("%.40q is not a plate's kcal, such as 650", "%.40q 不是餐盘的热量，应写作 650 这样的千卡数", figure)
	}
	t.Claims = append(t.Claims, score.Claim{Kind: score.PlateHolds, Subject: t.Plates[len(t.Plates)-1].Diner, Nutrient: order.Kcal, Value: kcal})
	return nil
}

func (t *typist) order(text string) error {
	items, err := itemsIn(text)
	if err != nil {
		return err
	}
	var o order.Order
	for _, it := range items {
		switch coupon := t.Coupons.Find(it.word); {
		case it.word == "coupon", it.word == "券":
		case it.word == "card", it.word == "购卡":
			o.Card = true
		case coupon != "" && o.Coupon != "":
			return lang.Errorf(`an order takes one coupon; start another with ";"`, "一单只能用一张券；另起一单请用“;”隔开")
		case coupon != "":
			o.Coupon = coupon
		default:
			line, err := t.line(it)
			if err != nil {
				return err
			}
			o.Lines = append(o.Lines, line)
		}
	}
	if len(o.Lines) == 0 {
		return lang.Errorf("%.40q buys nothing", "%.40q 这一单没有商品", text)
	}
	t.Orders = append(t.Orders, o)
	return nil
}

func (t *typist) line(it item) (order.Line, error) {
	code, err := t.Offers.LookUp(it.word, lang.T("offer", "商品"))
	if err != nil {
		return order.Line{}, err
	}
	foods, err := t.foodsIn(it.inside)
	if err != nil {
		return order.Line{}, err
	}
	offer, _ := t.Menu.Offer(code)
	picks, ok := draft.Arrange(offer, foods)
	if !ok {
		return order.Line{}, lang.Errorf("%s takes, in brackets, one of each: %s", "%s 要在括号里每组选一个：%s", code, strings.Join(roundsOf(offer), "; "))
	}
	return order.Line{Offer: code, Qty: it.count, Picks: picks}, nil
}

func (t *typist) foodsIn(text string) ([]string, error) {
	items, err := itemsIn(text)
	if err != nil {
		return nil, err
	}
	codes := []string{}
	for _, it := range items {
		code, err := t.Foods.LookUp(it.word, lang.T("food", "食物"))
		if err != nil {
			return nil, err
		}
		if it.inside != "" {
			return nil, lang.Errorf("%s is a food, and takes no brackets", "%s 是食物，后面不用括号", code)
		}
		codes = append(codes, slices.Repeat([]string{code}, it.count)...)
	}
	return codes, nil
}

// An item is a word, what is in brackets after it, and how many: "mix(a b) x2".
type item struct {
	word, inside string
	count        int
}

var (
	timesPattern = lazy.Regexp(`(?:x| x |× ?)(\d)`)
	itemPattern  = lazy.Regexp(`^([^ ()*]+)(?: *\(([^()]*)\))?(?: *\* *([1-9])\b)? *`)
)

func itemsIn(text string) (items []item, err error) {
	for text = timesPattern.ReplaceAllString(strings.TrimSpace(text), "*$1"); text != ""; {
		found := itemPattern.FindStringSubmatch(text)
		if found == nil {
			return nil, lang.Errorf("cannot read %.40q; look at its brackets and counts (x1 to x9)", "看不懂 %.40q，请检查括号和份数（x1 到 x9）", text)
		}
		count, _ := strconv.Atoi(found[3]) // 0 if there is none
		items, text = append(items, item{found[1], found[2], max(count, 1)}), text[len(found[0]):]
	}
	return items, nil
}
