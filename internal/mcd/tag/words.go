package tag

import (
	"strings"
	"sync"
)

// A word is what some letters in a name mean. The longest word at each place
// wins, which is how 牛奶 is not beef and 鸡蛋 is not chicken.
type word struct {
	form     form
	has, may string
	traits
	onlyLast bool // too short to trust anywhere but at the end of a name
}

var lexicon = index(nouns, notFood, fillings, flavours)

func index(tables ...map[string]word) func() map[string]word {
	return sync.OnceValue(func() map[string]word {
		all := map[string]word{}
		for _, table := range tables {
			for spellings, w := range table {
				for spelling := range strings.FieldsSeq(spellings) {
					all[spelling] = w
				}
			}
		}
		return all
	})
}

// recipes are whole names whose contents are well known, so that nothing has to
// be left open about them.
var recipes = index(map[string]word{
	"汉堡包 汉堡": {form: burger, has: "beef"},
	"吉士汉堡包 吉士汉堡 双层吉士汉堡 双层吉士汉堡包 双层吉士堡": {form: burger, has: "beef dairy"},
	"巨无霸":           {form: burger, has: "beef dairy", may: "egg"},
	"麦香鸡":           {form: burger, has: "chicken fried", may: "egg"},
	"麦香鱼":           {form: burger, has: "fish fried dairy", may: "egg"},
	"麦辣鸡腿汉堡 麦辣鸡腿堡":  {form: burger, has: "chicken fried spicy", may: "egg"},
	"板烧鸡腿堡 原味板烧鸡腿堡": {form: burger, has: "chicken", may: "egg"},
	"酥酥多笋卷":         {form: wrap, has: "chicken fried spicy", may: "egg"},
	"那么大鸡排 那么大鸡排椒盐风味": {form: snack, has: "chicken fried"},
})

// nouns say what a food is.
var nouns = map[string]word{
	"堡 汉堡 汉堡包 麦满分 三明治 帕尼尼": {form: burger},
	"巨无霸":           {form: burger, has: "beef dairy"},
	"牛堡":            {form: burger, has: "beef"},
	"鳕鱼堡":           {form: burger, has: "fish fried"},
	"不素之霸":          {form: burger, has: "beef pork"},
	"吉士汉堡 吉士汉堡包":    {form: burger, has: "beef dairy"},
	"麦香鸡":           {form: burger, has: "chicken fried"},
	"麦香鱼":           {form: burger, has: "fish fried dairy"},
	"卷 卷饼 营养卷 叠叠卷":  {form: wrap},
	"松饼 厚松饼 热香饼 班戟": {form: hotcake, has: "sugary"},
	"粥":             {form: congee},
	"饭 饭团 面 意面 米线 披萨 比萨 夹馍 包子 小笼包 叉烧包 肉包 菜包 烧饼 煎饼 全餐 贝果": {form: dish},
	"肉夹馍 热狗": {form: dish, may: meats},
	"汤 浓汤 羹": {form: soup},
	"麦乐鸡 炸鸡 脆汁鸡 鸡块 鸡球 鸡柳 鸡米花 鸡排 脆鸡 脆鸡扒 盐酥鸡": {form: snack, has: "chicken fried"},
	"鸡条 鸡肉条 鸡肉块 鸡腿排":                        {form: snack, has: "chicken", may: "fried"},
	"麦辣鸡翅":                                  {form: snack, has: "chicken fried spicy"},
	"鸡 鸡翅 翅 v翅 翅根 翅中 翅尖 鸡腿 琵琶腿 鸡扒 鸡架 鸡胸 鸡肉": {form: snack, has: "chicken"},
	"香肠 腊肠 烤肠 肠":                            {form: snack, has: "pork", may: "beef chicken"},
	"图林根香肠":                                 {form: snack, has: "pork", may: "chicken"},
	"鸡肉肠 鸡肉香肠":                              {form: snack, has: "chicken", may: "pork"},
	"牛肉肠 牛肉香肠":                              {form: snack, has: "beef", may: "pork"},
	"鱼排 鱼块 鱼条 鱼柳 鱼饼 鳕鱼排 鳕鱼块 鳕鱼条 鳕鱼柳 鳕鱼饼": {form: snack, has: "fish fried"},
	"虾 虾球 虾排 虾饼 鱿鱼 鱿鱼圈 章鱼 蟹 蟹柳":          {form: snack, may: "fish fried", traits: traits{meat: true}},
	"芝士条 芝士棒 芝士球":                        {form: snack, has: "dairy fried", traits: traits{meatless: true}},
	"春卷":                                 {form: snack, has: "fried"},
	"小食 丸 丸子 串 肉饼":                       {form: snack},
	"薯 薯条 大薯条 中薯条 小薯条 薯饼 薯角 薯格 薯球 薯片 扭扭薯 洋葱圈 油条": {form: potato, traits: traits{meatless: true}},
	"沙拉 色拉": {form: salad},
	"玉米 玉米杯 玉米棒 玉米粒 蔬菜杯 毛豆":                 {form: corn, traits: traits{meatless: true}},
	"苹果片 水果杯 鲜果杯 果切":                        {form: cutFruit},
	"蛋 鸡蛋 双蛋 炒蛋 煎蛋 皮蛋 茶叶蛋 卤蛋 蛋黄 滑蛋 厚蛋烧":     {form: egg, has: "egg", traits: traits{meatless: true}},
	"面包 餐包 吐司 可颂 牛角包 牛角 馒头 奶黄包 豆沙包 流沙包 菠萝包": {form: bread},

	"纯悦 矿泉水 纯净水 饮用水 苏打水 茶 红茶 绿茶 乌龙茶 燕麦奶": {form: plainDrink},
	"咖啡 美式": {form: plainDrink, has: "coffee"},
	"冰咖":    {form: plainDrink, has: "coffee", may: "sugary dairy"},
	"奶铁 拿铁 卡布奇诺 澳白 馥芮白":       {form: plainDrink, has: "coffee dairy"},
	"燕麦奶铁 燕麦拿铁":               {form: plainDrink, has: "coffee"},
	"玛奇朵 摩卡":                  {form: sweetDrink, has: "coffee dairy"},
	"奶 牛奶 鲜奶 牛乳":              {form: plainDrink, has: "dairy"},
	"豆浆 豆奶 豆乳 椰奶 椰乳 椰子水":      {form: plainDrink, may: "sugary"},
	"奶茶 酸奶 乳茶":                {form: sweetDrink, has: "dairy"},
	"可乐 可口可乐 雪碧 芬达 怡泉 汽水 酸梅汤": {form: sweetDrink},
	"美汁源 黄金橙橙 多汁柠柠 果汁 橙汁 苹果汁 柠檬红茶 柠檬茶 柠檬水 果茶 冰红茶": {form: sweetDrink, may: "fruit"},
	"100苹果汁 100橙汁 100果汁": {form: sweetDrink, has: "fruit"},
	"汁":                  {form: sweetDrink, may: "fruit", onlyLast: true},
	"朱古力 黑巧 可可 热巧克力":     {form: sweetDrink, has: "sugary", may: "dairy"},
	"麦炫酷 麦旋酷 雪冰 奶昔 漂浮":   {form: iceCreamDrink},
	"饮 饮料 饮品 特饮 气泡水 冰沙 沙冰 冰萃 冷萃 yeyeyeye": {form: otherDrink},

	"冰淇淋 冰激凌 新地 圣代 麦旋风 圆筒 甜筒 蛋筒 脆筒 华夫筒 雪糕": {form: iceCream},
	"阿芙佳朵": {form: iceCream, may: "coffee"},
	"派":    {form: pie},
	"蛋糕 鸡蛋仔 蛋挞 蛋卷 蛋糕卷 瑞士卷 拉明顿 泡芙 布丁": {form: cake, has: "egg"},
	"提拉米苏": {form: cake, has: "egg dairy coffee"},
	"曲奇 饼干 马卡龙 玛芬 麦芬 慕斯 布朗尼 华夫 华夫饼 麻薯 挞 肉桂卷 月饼 汤圆": {form: cake},
	"甜甜圈 吉事果": {form: cake, has: "fried"},
}

var notFood = map[string]word{
	"套餐 件套 人餐 乐园餐 分享餐 亲子餐 拼盘 小食盘 随心拼 随心选 任选 组合": {form: bundle},
	"桶 盒 拼 餐": {form: bundle, onlyLast: true},

	"酱 蘸酱 酱包 酱料 蘸料 调味粉 撒粉 辣椒粉 糖浆 糖包 白砂糖 沙司 沙拉汁 油醋汁 蘸汁 酱汁": {form: sauce},
	"奶油球 奶球 奶精": {form: sauce, has: "dairy"},

	"玩具 公仔 玩偶 手办 盲盒 摆件 挂件 挂饰 徽章 贴纸 冰箱贴 钥匙扣 钥匙链 钥匙圈 抱枕 靠垫 拼图 积木 模型 周边 绘本 图书 卡牌 卡片 卡套 " +
		"棒球帽 帽子 t恤 卫衣 袜子 围巾 拖鞋 毛毯 雨伞 帆布包 手机壳 支架 音箱 耳机 对讲机 风扇 香薰 蜡烛 台历 日历 笔记本 红包 " +
		"马克杯 玻璃杯 保温杯 随行杯 吸管杯 水杯 杯套 餐具 餐盒 饭盒 包装盒 打包盒 收纳盒 纸巾 湿巾 手套 吸管 勺子 杯子 咖啡豆 挂耳咖啡 购物袋 打包袋 " +
		"麦金卡 早餐卡 体验卡 会员卡 礼品卡 月卡 季卡 年卡 运费 包装费 打包费 服务费 捐款 捐赠 冰块": {form: goods},
	"杯 碗": {form: cup, onlyLast: true},
	"帽 壶 盘 勺 袋 包 箱 卡 券 费 书 灯 伞 衫 衣 袜 鞋 枕 毯 垫 贴 扣 夹 笔 机 器 车 窝 链 绳 巾": {form: goods, onlyLast: true},
}

// fillings say what is inside.
var fillings = map[string]word{
	"牛":     {may: "beef"},
	"培根 烟肉": {has: "pork", traits: traits{topping: true}},
	"牛肉 双牛 厚牛 牛排 牛腩 安格斯 和牛 肥牛": {has: "beef"},
	"猪 猪肉 猪柳 叉烧 排骨 五花 腊肉":      {has: "pork"},
	"猪排 猪扒":            {has: "pork", may: "fried"},
	"火腿 火腿扒 午餐肉 肉松":    {has: "pork", may: "chicken"},
	"鱼 鳕鱼 三文鱼 金枪鱼 吞拿鱼": {has: "fish"},
	"火鸡":        {may: "chicken spicy", traits: traits{meat: true}},
	"鸭 鸭肉 羊 羊肉": {traits: traits{meat: true}},
	"肉 肉酱 肉丝 肉末 瘦肉 双拼 双肉 荤 不素": {may: meats},
	"里脊 腿 扒": {},
	"鱼香":     {may: "pork spicy"},
	"牛油":     {may: "beef dairy"},
	"蔬 蔬菜 鲜蔬 时蔬 素 素食 植物 植物肉 南瓜 红豆 小米 燕麦":             {traits: traits{meatless: true}},
	"芝士 吉士 芝香 奶酪 干酪 起司 马苏里拉 奶油 黄油 奶香 奶盖 奶冻 厚乳 炼乳 牛轧": {has: "dairy"},
	"蛋沙拉": {has: "egg", traits: traits{meatless: true}},
}

// flavours say how a food tastes or is cooked, or are known to say nothing.
var flavours = map[string]word{
	"辣 麦辣 香辣 麻辣 甜辣 酸辣 辣椒 藤椒 花椒 剁椒 泡椒 椒麻 川香 红油 龙焰 火辣 山葵 芥末 泡菜 冬阴功": {has: "spicy"},
	"黑椒 胡椒 咖喱 韩式 泰式 川味 墨西哥 奥尔良 孜然 火锅":                             {may: "spicy"},
	"不辣":            {traits: traits{mild: true}},
	"炸 油炸 脆皮 酥脆 香酥": {has: "fried"},
	"板烧 烤 炭烤 香煎":    {traits: traits{grilled: true}},
	"无糖 零度 零糖 0糖":   {traits: traits{sugarFree: true}},
	"焦糖 黑糖 蜂蜜 香草 抹茶 爆珠 爆爆珠 珍珠 枫糖": {has: "sugary"},
	"巧克力 奥利奥": {has: "sugary", may: "dairy"},
	"苹果 草莓 蓝莓 菠萝 芒果 柠檬 橙 桃 蜜桃 葡萄 西柚 荔枝 香蕉 椰 生椰 水果 果肉 牛油果": {may: "fruit"},
	"单层 双层 三层 双 厚 大 中 小 冰 热 纯 脆 脆脆 脆香 炒 原味 风味 口味 味 经典 招牌 儿童 早安 早餐 深海 高达 德式 " +
		"麦麦 趣 薄皮 焦香 带骨 蜜汁 多汁 椒盐 蒜香 bbq 蘸蘸 蔬萃 雪菜 笋 香芋 心形 拉丝 肉桂 鸡尾 鸡枞 蜗牛 " +
		"优品 鲜萃 浓缩 浓浓 特浓 锡兰 川宁 伯爵 阳光 美式风味 烟熏 田园 分享": {},
}
