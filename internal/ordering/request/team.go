package request

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/allergen"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/sheet"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

const (
	maxCell    = 300  // characters in a cell that is read
	maxPhrases = 4000 // in a whole table
)

// team reads a table with a row for each diner.
func (r *reading) team(file []byte) error {
	rows, err := sheet.Read(file, sheetColumns())
	if err != nil {
		return err
	}
	for _, row := range rows {
		switch {
		case len(r.NotUnderstood) >= maxPhrases:
		case row.Note != "":
			r.leaveOut(row.Line, shorten(row.Note), lang.T("left out: a wish goes in its diner's row", "已略过：要求请写在对应的人那一行"))
		case isExample(row):
			r.leaveOut(row.Line, shorten(row.Cells["name"]), lang.T("left out: this row is an example", "已略过：这一行是示例"))
		}
	}
	rows = slices.DeleteFunc(rows, func(row sheet.Row) bool { return isNobody(row) || isExample(row) || r.leaveOutIfAway(row) })
	switch {
	case len(rows) == 0:
		return lang.Errorf("there is nobody below the header", "表头下面没有任何人")
	case len(rows) > order.MaxDiners:
		return lang.Errorf("%d people, over the limit of %d", "有 %d 人，超过了 %d 人的上限", len(rows), order.MaxDiners)
	case r.countIsFixed && r.People < len(rows):
		return lang.Errorf("it lists %d people, but people is %d", "列出了 %d 人，而人数指定的是 %d", len(rows), r.People)
	}
	if err := cmp.Or(checkLayout(rows), r.seatTeam(rows)); err != nil {
		return err
	}
	unread := map[string]bool{}
	for i, row := range rows {
		if err := r.teamRow(i, row, unread); err != nil {
			return err
		} else if len(r.Understood)+len(r.NotUnderstood) > maxPhrases {
			return lang.Errorf("line %d: the table has more than the limit of %d wishes", "第 %d 行：表里的要求超过了 %d 条的上限", row.Line, maxPhrases)
		}
	}
	return nil
}

// checkLayout refuses a table whose headers would be taken for diners.
func checkLayout(rows []sheet.Row) error {
	headers := 0
	for _, row := range rows {
		if isHeader(row.Cells["name"]) {
			headers++
		}
	}
	if 2*headers > len(rows) {
		return lang.Errorf("line %d: %.40q is a header where a name should be; give each diner a row, not a column",
			"第 %d 行：姓名的位置上是表头 %.40q；请让每个人占一行，而不是一列", rows[0].Line, rows[0].Cells["name"])
	}
	isAnswer := func(cell string) bool { return cell != "" && !isHeader(cell) }
	if !slices.ContainsFunc(slices.Collect(maps.Values(rows[0].Cells)), isAnswer) {
		return lang.Errorf("line %d: the header takes two rows; give each column one title", "第 %d 行：表头占了两行；请给每一列只留一个标题", rows[0].Line)
	}
	return nil
}

// seatTeam adds a diner for each row.
func (r *reading) seatTeam(rows []sheet.Row) error {
	r.People = max(r.People, len(rows))
	for i, row := range rows {
		if err := checkCell(row, "name"); err != nil {
			return err
		}
		name := strings.Join(strings.Fields(row.Cells["name"]), " ")
		if len(name) > 1 && strings.Trim(name, "?") == "" || strings.ContainsRune(name, utf8.RuneError) {
			return lang.Errorf("line %d: the name is %.40q, so the file lost its Chinese as it was saved; save it as CSV UTF-8 or .xlsx",
				"第 %d 行：姓名是 %.40q，说明保存时丢失了中文；请另存为 CSV UTF-8 或 .xlsx", row.Line, name)
		}
		if seats := r.seats[plain(name)]; seats != nil {
			return lang.Errorf("line %d: %.40q is on line %d too; keep one row, or tell the two apart", "第 %d 行：%.40q 在第 %d 行也出现了；请只保留一行，或者把两人区分开",
				row.Line, name, rows[seats[0]].Line)
		} else if name != "" {
			r.seats[plain(name)] = []int{i}
		}
		r.Diners = append(r.Diners, generate.DinerWishes{Name: name})
	}
	return nil
}

func checkCell(row sheet.Row, column string) error {
	if n := utf8.RuneCountInString(row.Cells[column]); n > maxCell {
		return lang.Errorf("line %d: a cell has %d characters, over the limit of %d", "第 %d 行：有一格写了 %d 个字符，超过了 %d 的上限", row.Line, n, maxCell)
	}
	return nil
}

// isNobody is true of a row of totals or of units, and of one with nothing in the columns that are read.
func isNobody(row sheet.Row) bool {
	// A total's label is often in the column of serial numbers, with a count under the names.
	name := row.Cells["name"]
	if isTotal(name) || len(row.Rest) > 0 && isTotal(row.Rest[0].Text) && headCount.MatchString(plain(name)) {
		return true
	}
	for _, cell := range row.Cells {
		if !unitOrBlank.MatchString(plain(cell)) {
			return false
		}
	}
	return true
}

// isExample is true of the row with which a template shows how to fill it in.
func isExample(row sheet.Row) bool { return example.MatchString(plain(row.Cells["name"])) }

var example = lazy.Regexp(`^(示例|样例|例如?|example|e\.g\.)($|[: (])|\((示例|样例|example)\)$`)

var headCount = lazy.Regexp(`^(共 ?)?([\d.]*|[一二两三四五六七八九十]+) ?(个?人|位|名|份|people|persons?|diners?|pax)?$|^[-—/]+$`)

func isTotal(label string) bool {
	return slices.Contains(strings.Fields("合计 总计 小计 平均 平均值 total totals subtotal grandtotal sum average"), strings.TrimRight(strings.ReplaceAll(plain(label), " ", ""), ":"))
}

var away = lazy.Regexp(`^(今天|今日)?(请假|休假|出差|不订|不点|不订餐|不参加|不来)[了中]?$|^(away|absent|on leave|on holiday|on vacation|out of office|ooo|wfh|not coming|not ordering)( today)?$`)

// leaveOutIfAway is true of a row that orders nothing, and says only that its person is not there.
func (r *reading) leaveOutIfAway(row sheet.Row) bool {
	wants, notes := row.Cells["wants"], row.Cells["notes"]
	orders := func(c teamColumn) bool {
		cell := plain(row.Cells[c.name])
		return (c.isCourse() || c.name == "wants") && !isNo(cell) && !away.MatchString(cell)
	}
	if !away.MatchString(plain(wants)) && !away.MatchString(plain(notes)) || slices.ContainsFunc(teamColumns, orders) {
		return false
	}
	if len(r.NotUnderstood) < maxPhrases {
		r.leaveOut(row.Line, shorten(cmp.Or(row.Cells["name"], notes, wants)), lang.T("left out: the row says that they are away", "已略过：这一行写着本人不在"))
	}
	return true
}

var unitOrBlank = lazy.Regexp(`^(|-+|[(\[].*[)\]]|kcal|mg|rmb|cny|yuan|[¥元克]|毫克|千卡|大卡)$`)

// teamRow reads one diner's cells. Unread holds the columns that were already reported.
func (r *reading) teamRow(seat int, row sheet.Row, unread map[string]bool) error {
	for _, c := range teamColumns {
		if err := checkCell(row, c.name); err != nil {
			return err
		}
		for cell := range strings.SplitSeq(row.Cells[c.name], "\n") {
			r.answer(seat, row.Line, cell, c)
		}
	}
	for _, cell := range row.Rest {
		switch answer, ticks := plain(cell.Text), r.isTickBox(cell.Header); {
		case ticks && isYes(answer):
			r.cell(seat, row.Line, cell.Header, teamColumn{})
		case ticks && isNo(answer), unread[cell.Header], slices.Contains([]string{"序号", "编号", "#", "no.", "id"}, plain(cell.Header)):
		default:
			unread[cell.Header] = true
			r.NotUnderstood = append(r.NotUnderstood, Phrase{Text: shorten(cmp.Or(cell.Header, cell.Text)), Line: row.Line,
				Meaning: lang.T("left out: this column is not one that is read", "已略过：这一列不在读取之列")})
		}
	}
	return nil
}

// answer reads a cell, which may be only a yes or a no.
func (r *reading) answer(seat, line int, cell string, c teamColumn) {
	switch answer := plain(cell); {
	case isNo(answer):
	case lostCell.MatchString(cell):
		r.leaveOut(line, cell, lang.T("left out: this is no answer; if it was lost in saving, save as CSV UTF-8 or .xlsx", "已略过：这不是有效的内容；如果是保存时丢失的，请另存为 CSV UTF-8 或 .xlsx"))
	case c.lead != "":
		r.figureCell(seat, line, cell, c)
	case !isYes(answer):
		r.cell(seat, line, cell, c)
	case c.isCourse():
		r.cell(seat, line, c.name, c)
	case c.stance == allergic:
		r.caution(allergen.Caution(r.Names()[seat]))
	default:
		r.leaveOut(line, cell, lang.T("left out: say what", "已略过：请写明是什么"))
	}
}

func (r *reading) leaveOut(line int, cell string, why lang.Text) {
	r.NotUnderstood = append(r.NotUnderstood, Phrase{Text: cell, Line: line, Meaning: why})
}

func shorten(s string) string { return fmt.Sprintf("%.60s", s) }

func isYes(answer string) bool {
	return slices.Contains(strings.Fields("是 要 有 对 √ ✓ ✔ ✅ ☑ y yes true x 1"), answer)
}

func isNo(answer string) bool {
	return slices.Contains(strings.Split("|否|不|不要|无|没|没有|不限|随意|-|--|—|/|×|✗|0|n|no|none|nothing|na|n/a|null|false|any|(空)|(跳过)", "|"), answer)
}

// isTickBox reports whether a header is a wish that can be ticked, such as 不吃辣 or "Vegetarian".
// A bare "Beef" is not: a tick there could mean either.
func (r *reading) isTickBox(header string) bool {
	if len(header) > maxCell {
		return false
	}
	tokens := (&lexer{text: fold(header), words: vocabulary(), menu: r.pantry.words, nameless: true}).run()
	has := func(kinds ...kind) bool {
		return slices.ContainsFunc(tokens, func(t *token) bool { return t.is(kinds...) })
	}
	return !has(kUnknown) && (has(kDiet, kGoal) || has(kMore, kLess) && has(kNutrient) || has(kNot, kWant, kLike, kAllergy, kFree) && has(kFood, kAllergen))
}

func (r *reading) cell(seat, line int, written string, c teamColumn) {
	lead := (&lexer{text: fold(c.lead), words: vocabulary(), menu: &lexicon{}, nameless: true}).run()
	for _, t := range lead {
		t.from, t.to = 0, 0
	}
	cell := &reader{reading: r, text: fold(written), line: line, only: []int{seat}, kinCounts: map[string]int{}}
	cell.read(lead, c.stance)
}
