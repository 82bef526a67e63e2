package nutrition

import (
	"github.com/fairtable/fairtable/internal/sheet"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// An Alias says that the food called Name has the figures of the row called Row.
type Alias struct {
	Name, Row string
	Line      int // in the user's file; 0 for a built-in alias
}

// builtIn holds the pairs that the shop's own replies show to be one product.
// They are model-labelled.
var builtIn = []Alias{
	{Name: "纯牛奶", Row: "纯牛奶（盒装）"},
	{Name: "100%苹果汁（盒装）", Row: "100%苹果汁"},
	{Name: "那么大鸡排（椒盐风味）", Row: "那么大鸡排"},
	{Name: "原味双层深海鳕鱼堡", Row: "双层深海鳕鱼堡"},
}

var aliasColumns = []sheet.Column{
	{Name: "name", Headers: []string{"菜单名称", "菜单名", "名称", "餐品", "餐品名称", "商品名称", "食物", "别名", "menu name", "menu", "food", "alias", "from"}},
	{Name: "nutrition_name", Headers: []string{"营养表名称", "营养表名", "营养名称", "营养表", "标准名称", "nutrition", "table name", "row", "to"}},
}

// ParseAliases reads a user's alias file: a table with the columns name and
// nutrition_name. An error names its line.
func ParseAliases(data []byte) ([]Alias, error) {
	rows, err := sheet.Read(data, aliasColumns)
	if err != nil {
		return nil, err
	}
	var aliases []Alias
	for _, row := range rows {
		if row.Note != "" {
			continue
		}
		alias := Alias{Name: row.Cells["name"], Row: row.Cells["nutrition_name"], Line: row.Line}
		if alias.Name == "" || alias.Row == "" {
			return nil, lang.Errorf("line %d: an alias needs both the menu's name and the nutrition table's",
				"第 %d 行：菜单名称和营养表名称都必须填写", row.Line)
		}
		aliases = append(aliases, alias)
	}
	return aliases, nil
}

// An AliasError is the refusal of one line of a user's alias file.
type AliasError struct{ error }

// Unwrap returns the cause.
func (e AliasError) Unwrap() error { return e.error }

func (a Alias) refuse(why error) error {
	return AliasError{lang.Errorf("line %d: %.60q cannot take the figures of %.60q: %v", "第 %d 行：%.60q 不能使用 %.60q 的营养数据：%v", a.Line, a.Name, a.Row, why)}
}

func noSuchRow(name string, known []string) error {
	if len(known) == 0 {
		return lang.Errorf("no nutrition table was given", "没有提供营养表")
	}
	return lang.Errorf("the nutrition table has no such row%s", "营养表里没有这一行%s", spell.Hint(name, known))
}
