package placefile

import (
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/sheet"
)

func column(name, headers string, hints ...string) sheet.Column {
	return sheet.Column{Name: name, Headers: strings.Split(headers, "|"), Hints: hints, Optional: name != "name"}
}

func many(c sheet.Column) sheet.Column {
	c.Many = true
	return c
}

func outOf(top int, c sheet.Column) sheet.Column {
	c.Scale = top
	return c
}

var columns = sync.OnceValue(func() []sheet.Column {
	return append([]sheet.Column{
		column("name", "名称|店名|名字|餐厅|餐厅名|餐厅名称|餐馆|饭店|店铺|店铺名|店铺名称|门店|门店名称|商家|商家名称|商户|商户名称|地点|地点名称|景点|景点名称|名稱|"+
			"place|place name|restaurant|restaurant name|shop|shop name|venue|venue name|poi name"),
		column("name_en", "英文名|英文名称|english name"),
		column("price", "人均|人均价格|人均消费|人均价|价格|均价|消费|门票|票价|價格|cost|price per person|price per head|per person|per head|avg price|average price|avg cost|average cost|"+
			"price yuan|price cny|price rmb|ticket", "人均"),
		column("price_fen", "价格(分)|人均(分)"),
		many(column("cuisine", "菜系|类别|类型|分类|品类|种类|餐厅类型|類別|cuisines|cuisine name|cuisine type|category|categories|type|kind|activity")),
		column("opening_hours", "营业时间|开放时间|营业时段|營業時間|hours|open hours|business hours|opening times"),
		column("opens", "开门时间|开门|开始时间|开始营业|开始营业时间|营业开始时间|open|open time|opening time|opens at"),
		column("closes", "关门时间|关门|打烊|打烊时间|结束时间|结束营业|结束营业时间|营业结束时间|close|close time|closing time|closes at|end time"),
		column("closed_on", "休息日|闭馆日|店休日|closed days|closing days|day off"),
		column("address", "地址|详细地址|addr"),
		outOf(topRating, column("rating", "评分|星级|stars")),
		many(column("dishes", "推荐菜|代表菜|招牌菜|特色菜|菜品|signature dishes|recommended dishes|recommended food|menu")),
		many(column("tags", "标签|特色|设施|饮食|氛围|环境|tag|features|facilities|diet|diets|dietary|atmosphere|setting")),
		column("without", "不含|可不含|free of|free from|allergen free"),
		column("allergens", "过敏原|含有|contains|allergen"),
		outOf(topSpice, column("spice", "辣度|spice level|spiciness")),
		column("queue_minutes", "排队|排队时间|排队分钟|等位|等位时间|queue|queue min|wait|wait min|wait minutes"),
		column("visit_minutes", "游玩时长|游玩时间|建议时长|visit|visit min|duration|duration min"),
		column("max_party", "最多人数|最大人数|max party size"),
		column("datum", "坐标系|coordinate system|crs"),
		// The ChinaTravel data set's own.
		column("weekday_open_time", "WeekdayOpenTime"),
		column("weekday_close_time", "WeekdayCloseTime"),
		column("recommend_min_time", "RecommendMinTime"),
		column("recommend_max_time", "RecommendMaxTime"),
	}, coordinateColumns()...)
})

// datums are in order of preference, for a table that has coordinates in several.
var datums = []struct {
	place.Datum
	words string
}{
	{place.WGS84, "wgs84|wgs|gps"},
	{place.GCJ02, "gcj02|gcj|amap|gaode|tencent|高德|高德地图|高德坐标|腾讯|腾讯地图|火星|火星坐标|gcj02坐标"},
	{place.BD09, "bd09|bd09ll|bd|baidu|百度|百度地图|百度坐标|bd09坐标"},
	{"", ""},
}

// coordinateColumns has each header alone and with each datum, as in "gcj02_lat" and "纬度(百度)".
func coordinateColumns() (all []sheet.Column) {
	for _, axis := range [][]string{
		{"lat", "纬度", "緯度", "latitude"},
		{"lon", "经度", "經度", "longitude", "lng", "long"},
		{"coordinates", "经纬度", "坐标", "location", "coords", "latlng", "latlon", "lnglat", "lonlat"},
	} {
		for _, d := range datums {
			c := sheet.Column{Name: axis[0] + string(d.Datum), Optional: true}
			for _, header := range axis {
				for word := range strings.SplitSeq(d.words, "|") {
					c.Headers = append(c.Headers, header+word, word+header)
				}
			}
			all = append(all, c)
		}
	}
	return all
}
