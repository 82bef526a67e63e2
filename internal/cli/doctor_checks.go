package cli

import (
	"context"
	"os"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/amap"
	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// verdict is a failure with advice if there is an error, and otherwise health.
func verdict(err error, advice, detail lang.Text) finding {
	if err != nil {
		return finding{failing, lang.Of(err), advice}
	}
	return finding{health: healthy, detail: detail}
}

func (d *doctor) checkConfiguration(context.Context) finding {
	err := d.checkSettings()
	if err == nil && !d.config.found {
		return finding{notSetUp, lang.T("There is no file, and none is needed.", "没有配置文件，也不是必须有。"),
			lang.T(`"fairtable config --help" shows one.`, `写法见 "fairtable config --help"。`)}
	}
	return verdict(err, lang.T("Mend or remove that setting; --config none passes over the file.", "请改正或去掉这项设置；用 --config none 可跳过配置文件。"), lang.Same(d.config.path))
}

func (d *doctor) checkDatabase(ctx context.Context) finding {
	address, err := d.databasePath(d.db)
	if err != nil {
		return finding{notSetUp, lang.Of(err), lang.T("Only serve, player and tournament use one.", "只有 serve、player 和 tournament 会用到数据库。")}
	}
	schema, err := store.Inspect(ctx, address)
	if info, missing := os.Stat(address); missing == nil && info.IsDir() {
		err = textfile.In(address, checkWritable(address)) // SQLite would blame the disk
	}
	name, advice := store.Describe(address), lang.T("Check that the server is running, and the URL's host, user, password and database.", "请确认数据库服务在运行，并检查地址里的主机、用户、密码和库名。")
	if !store.IsPostgres(address) {
		advice = lang.T("Check the file and its permissions, or name another with --db.", "请检查这个文件及其权限，或用 --db 换一个。")
		if err == nil && schema.Current > 0 {
			err = textfile.In(name, checkWritable(address))
		}
	}
	switch {
	case err == nil && schema.Current == 0:
		return finding{notSetUp, lang.T("%s has not been made yet.", "%s 还没有建立。", name),
			lang.T("serve, player add or tournament makes it.", "运行 serve、player add 或 tournament 时会自动建立。")}
	case err == nil && schema.Current < schema.Latest:
		return finding{health: healthy, detail: lang.T("%s, schema %d; its next use brings it to %d", "%s，结构版本 %d；下次使用时会升级到 %d", name, schema.Current, schema.Latest)}
	}
	return verdict(err, advice, lang.T("%s, schema %d", "%s，结构版本 %d", name, schema.Current))
}

func (d *doctor) checkToken(ctx context.Context) finding {
	shop, err := d.optionalShop()
	if shop == nil && err == nil {
		return finding{notSetUp, lang.T("There is no token, so menus are the mock one or your files.", "没有令牌，只能用模拟菜单或你的菜单文件。"),
			lang.T("For a real store, set %s to your own token.", "要用真实门店，请把 %s 设为你本人的令牌。", client.TokenVariable)}
	}
	detail := lang.T("The token is accepted.", "令牌有效。")
	if err == nil {
		if err = shop.Check(ctx); shop.StandIn() != "" {
			detail = lang.T("The token is accepted by %s, which is not McDonald's own server.", "%s 接受了令牌，但它不是麦当劳官方的服务器。", shop.StandIn())
		}
	}
	return verdict(err, lang.T("Check %s, and %s if it is set.", "请检查 %s；如果设置了 %s，也请一并检查。", client.TokenVariable, client.URLVariable), detail)
}

func (d *doctor) checkPlaces(ctx context.Context) finding {
	advice := lang.T(`Mend that, or name others with --places; "fairtable places list" shows the stored sets.`, `请改正，或用 --places 另选；"fairtable places list" 会列出已保存的地点集。`)
	if strings.EqualFold(d.butler.places.from, catalogue.Amap) {
		var err error
		if amap.FromEnv(d.Getenv).Key == "" {
			err = lang.Errorf("the places are to come from Amap, but AMAP_KEY is not set", "地点要取自高德地图，但没有设置 AMAP_KEY")
		}
		return verdict(err, advice, lang.T("They come from Amap, which is checked next.", "地点取自高德地图，见下一项。"))
	}
	set, err := d.loadPlaces(ctx, &d.butler.places)
	switch {
	case err != nil:
		return finding{failing, lang.Of(err), advice}
	case set.Origin == place.Fictional && d.butler.places.from == "":
		return finding{notSetUp, lang.T("The butler uses a fictional district.", "管家使用的是虚构街区。"),
			lang.T(`For real ones, run "fairtable places import" or "fairtable places fetch".`, `要用真实地点，请运行 "fairtable places import" 或 "fairtable places fetch"。`)}
	}
	return finding{health: healthy, detail: lang.T("%s; places: %d", "%s；共 %d 处", set.Label(), len(set.Places))}
}

func (d *doctor) checkAmap(ctx context.Context) finding {
	c := amap.FromEnv(d.Getenv)
	if c.Key == "" {
		return finding{notSetUp, lang.T("There is no key.", "没有 Key。"),
			lang.T(`To search Amap, set AMAP_KEY to a key of the "Web服务" kind.`, "要搜索高德地图，请把 AMAP_KEY 设为“Web服务”类型的 Key。")}
	}
	return verdict(c.Check(ctx), lang.T("Check AMAP_KEY, and AMAP_SECRET if the key is signed.", "请检查 AMAP_KEY；Key 开启了数字签名时还要设置 AMAP_SECRET。"), lang.T("The key is accepted.", "Key 有效。"))
}
