package constraint

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/lang"
)

// A Term is one value of a kind.
type Term struct {
	ID    Value     `json:"id"`
	Label lang.Text `json:"label"`
	// Names are what people call it, in lower case, with spaces for hyphens.
	Names []string `json:"-"`
}

// terms reads lines of an id, an English and a Chinese label, and other names.
func terms(table string) (all []Term) {
	for line := range strings.Lines(strings.TrimSpace(table)) {
		cells := strings.Split(strings.TrimSpace(line), "|")
		t := Term{ID: Value(cells[0]), Label: lang.Text{EN: cells[1], ZH: cells[2]}}
		for _, cell := range cells {
			if name := fold(cell); !slices.Contains(t.Names, name) {
				t.Names = append(t.Names, name)
			}
		}
		all = append(all, t)
	}
	return all
}

// fold evens out case, width, spacing and the marks that join words.
func fold(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(width.Fold.String(s)), func(r rune) bool {
		return strings.ContainsRune("_- \t\r\n\u00a0\u3000", r)
	}), " ")
}

const spiceLevels = `
0|not spicy|不辣|none|no|免辣|不吃辣
1|mild|微辣|小辣|微微辣|少辣
2|medium|中辣
3|hot|重辣|特辣|很辣|爆辣|变态辣`

const days = `
monday|Monday|周一|mon|星期一|礼拜一
tuesday|Tuesday|周二|tue|tues|星期二|礼拜二
wednesday|Wednesday|周三|wed|星期三|礼拜三
thursday|Thursday|周四|thu|thur|thurs|星期四|礼拜四
friday|Friday|周五|fri|星期五|礼拜五
saturday|Saturday|周六|sat|星期六|礼拜六
sunday|Sunday|周日|sun|周天|星期日|星期天|礼拜日|礼拜天`

const ingredients = `
peanut|peanuts|花生|groundnut|peanut butter|peanut oil|花生酱|花生米|花生油|花生碎
tree_nut|tree nuts|坚果|nut|nuts|almond|walnut|cashew|hazelnut|pistachio|pecan|果仁|杏仁|核桃|腰果|榛子|开心果|松子
seafood|seafood|海鲜|shellfish|shrimp|prawn|crab|lobster|oyster|clam|mussel|scallop|squid|crustacean|海产|海产品|水产|虾|虾仁|蟹|螃蟹|贝类|贝壳类|甲壳类|生蚝|鱿鱼|扇贝|龙虾
fish|fish|鱼|salmon|tuna|鱼肉|鱼类|三文鱼|河鱼|海鱼
egg|eggs|鸡蛋|蛋|蛋类|蛋黄|蛋清
dairy|dairy|奶制品|milk|cheese|lactose|butter|cream|奶|牛奶|奶类|乳制品|乳糖|芝士|奶酪|奶油|黄油
soy|soy|大豆|soya|soybean|tofu|黄豆|豆制品|豆腐|豆浆|豆类
soy_sauce|soy sauce|酱油|soya sauce|生抽|老抽|豉油
pork|pork|猪肉|bacon|ham|lard|猪|大肉|猪油
beef|beef|牛肉|牛
lamb|lamb|羊肉|mutton|goat|羊
chicken|chicken|鸡肉|鸡
duck|duck|鸭肉|鸭|鸭子
offal|offal|内脏|organ meat|organs|innards|tripe|liver|intestine|动物内脏|下水|肥肠|大肠|猪肝|毛肚|杂碎
cilantro|cilantro|香菜|coriander|芫荽|芫茜
scallion|scallions|葱|spring onion|green onion|葱花|大葱|小葱|香葱
garlic|garlic|蒜|大蒜|蒜蓉|蒜末|蒜泥
ginger|ginger|姜|生姜|姜丝
mushroom|mushrooms|蘑菇|fungi|菌菇|菌类|香菇|菇|菌子|金针菇|菇类
gluten|gluten|麸质|wheat|小麦|面筋
sesame|sesame|芝麻|芝麻酱|麻酱|香油
onion|onions|洋葱
chive|chives|韭菜
celery|celery|芹菜
mango|mango|芒果|mangoes
msg|MSG|味精
alcohol|alcohol|酒精|酒`

const diets = `
halal|halal|清真|清真菜|muslim|穆斯林|回民|回族
vegetarian|vegetarian|素食|veggie|吃素|素食者|素食主义|蛋奶素|素菜|斋|素
vegan|vegan|纯素|plant based|全素|严格素食|纯素食
gluten_free|gluten-free|无麸质|coeliac|celiac|乳糜泻
kosher|kosher|犹太洁食
pescatarian|pescatarian|鱼素|pescetarian`

const cuisines = `
sichuan|Sichuan|川菜|szechuan|sichuanese|szechwan|四川菜|川味|四川|重庆菜|酸菜鱼|水煮鱼
hunan|Hunan|湘菜|hunanese|湖南菜|湘味|湖南
cantonese|Cantonese|粤菜|广东菜|广府菜|顺德菜|烧腊|烧鹅
dim_sum|dim sum|早茶|dimsum|yum cha|点心|饮茶|茶点|茶楼|广式点心
hotpot|hotpot|火锅|hot pot|涮锅|涮肉|涮羊肉|打边炉|串串|串串香|海底捞|牛肉火锅|麻辣火锅|四川火锅|重庆火锅
barbecue|barbecue|烧烤|bbq|barbeque|grill|skewer|烤串|撸串|烤肉|串儿|羊肉串
korean_bbq|Korean barbecue|韩式烤肉|korean bbq|kbbq|k bbq|韩国烤肉|韩式烧烤|韩国烧烤|韩烤
japanese|Japanese|日料|sushi|ramen|izakaya|日本料理|日本菜|日式|日餐|寿司|居酒屋|日式拉面
western|Western|西餐|西式|西餐厅
steak|steak|牛排|steakhouse|牛扒|扒房
noodles|noodles|面食|noodle|面|面条|面馆|拉面|米线|米粉|粉面|牛肉面|汤面|螺蛳粉|嗦粉|兰州拉面
congee|congee|粥|porridge|稀饭|砂锅粥|白粥|海鲜粥
korean|Korean|韩餐|韩国菜|韩料|韩国料理|韩式
thai|Thai|泰国菜|泰餐|泰式|泰菜
vietnamese|Vietnamese|越南菜|pho|越南粉
southeast_asian|Southeast Asian|东南亚菜|东南亚|malaysian|singaporean
indian|Indian|印度菜|curry|咖喱
italian|Italian|意大利菜|pasta|意餐|意面
french|French|法餐|法国菜
mexican|Mexican|墨西哥菜|taco
pizza|pizza|披萨|比萨
burger|burgers|汉堡|hamburger
fast_food|fast food|快餐|麦当劳|肯德基|kfc
dumplings|dumplings|饺子|dumpling|水饺|馄饨|云吞
seafood|seafood|海鲜
buffet|buffet|自助餐|自助|all you can eat
chinese|Chinese|中餐|中国菜
home_style|home cooking|家常菜|小炒|炒菜|农家菜
chaoshan|Chaoshan|潮汕菜|teochew|潮州菜|潮菜
hakka|Hakka|客家菜
cha_chaan_teng|Hong Kong café|茶餐厅|港式
jiangzhe|Jiangsu and Zhejiang|江浙菜|shanghainese|本帮菜|上海菜|杭帮菜|淮扬菜|浙菜|苏菜
beijing|Beijing|北京菜|peking duck|京菜|烤鸭|北京烤鸭
shandong|Shandong|鲁菜|山东菜
dongbei|Northeastern|东北菜|铁锅炖
northwestern|Northwestern|西北菜|陕西菜
xinjiang|Xinjiang|新疆菜|uyghur|大盘鸡
yunnan|Yunnan|云南菜|滇菜
guizhou|Guizhou|贵州菜
malatang|malatang|麻辣烫|冒菜|麻辣香锅
grilled_fish|grilled fish|烤鱼
crayfish|crayfish|小龙虾
snacks|street food|小吃|大排档
salad|salads|轻食|沙拉
dessert|dessert|甜品|糖水`

const styles = `
raw|raw food|生食|sashimi|生的|生冷|刺身|生鱼片|生腌|生
iced|iced food and drink|冰的|ice|icy|cold|冰|凉的|冷的|冷饮|冰饮
fried|fried food|油炸|deep fried|炸的|炸物|煎炸
oily|oily food|油腻|greasy|油|重油|油的
sweet|sweet food|甜的|sugary|甜食|甜
salty|salty food|咸的|咸|重盐`

const atmospheres = `
quiet|quiet|安静|calm|peaceful|清静|清净|幽静
lively|lively|热闹|buzzing|bustling|vibrant|烟火气`

const facilities = `
private_room|a private room|包间|private dining|包厢|包房|雅间|单间
child_friendly|fit for children|适合带孩子|kid friendly|family friendly|high chair|highchair|亲子|儿童友好|宝宝椅|儿童椅|儿童座椅
wheelchair|step-free access|无障碍|step free|accessible|轮椅
parking|parking|停车位|car park|停车|车位|停车场
pet_friendly|pets allowed|可带宠物|dog friendly|宠物友好
wifi|Wi-Fi|无线网`

const settings = `
indoor|indoors|室内|inside|屋里
outdoor|outdoors|户外|outside|open air|terrace|patio|al fresco|室外|露天|露台`

const activities = `
exhibition|exhibitions|看展|exhibit|museum|gallery|galleries|art show|展览|逛展|展|博物馆|美术馆|画展|艺术展|科技馆
cafe|a café|咖啡馆|café|coffee|coffee shop|咖啡|咖啡店|咖啡厅|下午茶
hiking|hiking|爬山|hike|trek|trekking|徒步|登山|行山
park|a park|公园|garden|picnic|逛公园|植物园|野餐
shopping|shopping|逛街|mall|shops|购物|商场|逛商场|买衣服
cinema|the cinema|看电影|movie|film|电影|电影院|影院
sightseeing|sights|景点|landmark|古迹|名胜|寺庙|古镇|老街
zoo|a zoo or aquarium|动物园|aquarium|海洋馆|水族馆
theme_park|a theme park|游乐园|amusement park|游乐场|主题乐园
bookshop|a bookshop|书店|bookstore|library|图书馆
show|a show|演出|concert|theatre|theater|话剧|音乐会|脱口秀
karaoke|karaoke|唱歌|ktv|唱k
bar|a bar|酒吧|pub|小酒馆
sport|sport|运动|cycling|swimming|骑行|骑车|游泳|打球`
