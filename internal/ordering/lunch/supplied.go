package lunch

import (
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Supplied takes an official origin away from a menu that somebody handed in,
// since anybody can write one. It returns what they should be told, under the
// name that they know the menu by.
func Supplied(menu *order.Menu, name string) (notes []lang.Text) {
	claimed := menu.Origin
	if claimed == order.Mock || claimed == order.Imported {
		return nil
	}
	menu.Origin = order.Imported
	return []lang.Text{lang.T("%s says that it is %s, which a file cannot prove; it is shown as imported",
		"%s 自称是 %s，但文件本身无法证明，按导入数据显示", name, claimed)}
}
