package reply

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Nutrition answers list-nutrition-foods. It has names but no codes, and a name
// can appear twice.
type Nutrition []NutritionRow

// A NutritionRow gives the figures of one serving.
type NutritionRow struct {
	Name    string
	Figures order.Nutrition
}

// tableHeader matches "[160]{productName,energyKcal,...}:".
var tableHeader = lazy.Regexp(`\[(\d{1,9})\]\{([^{}\n]*productName[^{}\n]*)\}:`)

func parseNutrition(text string) (Body, error) {
	head := tableHeader.FindStringSubmatchIndex(text)
	promised, _ := strconv.Atoi(text[head[2]:head[3]])
	columns := strings.Split(strings.ReplaceAll(text[head[4]:head[5]], " ", ""), ",")
	if !slices.Contains(columns, "energyKcal") {
		return nil, lang.Errorf("the nutrition table has no energyKcal column", "营养表没有 energyKcal 列")
	}
	var table Nutrition
	for line := range strings.FieldsFuncSeq(text[head[1]:], func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		row, err := parseNutritionRow(line, columns)
		if err != nil {
			return nil, lang.Errorf("row %d of the nutrition table: %v", "营养表第 %d 行：%v", len(table)+1, err)
		}
		table = append(table, row)
	}
	if len(table) != promised {
		return nil, lang.Errorf("the nutrition table has %d rows, but its header says %d", "营养表有 %d 行，而表头写的是 %d 行", len(table), promised)
	}
	if len(table) == 0 {
		return empty, nil
	}
	return table, nil
}

func parseNutritionRow(line string, columns []string) (NutritionRow, error) {
	// A quote inside a quoted cell is escaped with a backslash.
	reader := csv.NewReader(strings.NewReader(strings.ReplaceAll(line, `\"`, `""`)))
	reader.LazyQuotes, reader.TrimLeadingSpace = true, true
	cells, _ := reader.Read() // lazy quotes never fail
	if len(cells) != len(columns) {
		return NutritionRow{}, lang.Errorf("has %d cells, but the header has %d", "有 %d 格，而表头有 %d 格", len(cells), len(columns))
	}
	var row NutritionRow
	var f fields
	figures := map[string]**int{
		"energyKcal": &row.Figures.Kcal, "protein": &row.Figures.Protein, "fat": &row.Figures.Fat,
		"carbohydrate": &row.Figures.Carbs, "sodium": &row.Figures.Sodium,
	}
	for i, column := range columns {
		cell := strings.TrimSpace(cells[i])
		if column == "productName" {
			row.Name = f.required(column, scalar(cell))
		} else if figure, wanted := figures[column]; wanted && cell != "null" && cell != "" {
			*figure = new(f.amount(column, cell))
		}
	}
	return row, f.err
}

func (f *fields) amount(column, cell string) int {
	amount, err := strconv.ParseFloat(cell, 64)
	if plausible := amount >= 0 && amount <= 100_000; err != nil || !plausible {
		f.fail(column, lang.Errorf("%.40q is not an amount", "%.40q 不是有效的数值", cell))
		return 0
	}
	return int(math.Round(amount))
}
