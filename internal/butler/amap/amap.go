// Package amap searches Amap (高德地图) with the user's own key. Its terms forbid
// keeping the results, so the sets made here are not [place.Set.Storable].
package amap

import (
	"cmp"
	"context"
	"crypto/md5"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/outside"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

const (
	service            = "Amap"
	pageSize, maxPages = 25, 8 // it gives no more than 200 for a query
	maxRadius          = 50_000
	maxValues          = 50_000 // in the JSON of one page
	foodTypes          = "050000"
	// Sights, museums, exhibition halls, galleries, science halls, cinemas and theatres, and malls.
	sightTypes = "110000|140100|140200|140400|140600|080600|060100"
)

// A Client searches with one key.
type Client struct {
	URL     string // without /v5
	Key     string
	Secret  string        // for a key whose requests must be signed
	Backoff time.Duration // before the first retry; it then doubles
}

// FromEnv reads AMAP_KEY, and AMAP_SECRET and AMAP_URL if they are set.
func FromEnv(getenv func(string) string) *Client {
	return &Client{
		URL: cmp.Or(getenv("AMAP_URL"), "https://restapi.amap.com"), Backoff: 500 * time.Millisecond,
		Key: strings.TrimSpace(getenv("AMAP_KEY")), Secret: strings.TrimSpace(getenv("AMAP_SECRET")),
	}
}

// Around returns the nearest 200 places to eat within radius metres and, with
// sights, as many things to do. Every 25 cost a search. If any fails, so does it.
func (c *Client) Around(ctx context.Context, centre place.Point, radius int, sights bool) (*place.Set, error) {
	switch {
	case c.Key == "":
		return nil, outside.Failed(service, lang.T(`set AMAP_KEY to your key, of the "Web服务" kind`, "请把 AMAP_KEY 设为你的“Web服务”类型 Key"))
	case radius < 1 || radius > maxRadius:
		return nil, lang.Errorf("the radius must be from 1 to %d metres", "半径须在 1 到 %d 米之间", maxRadius)
	}
	searches := []string{foodTypes}
	if sights {
		searches = append(searches, sightTypes)
	}
	lat, lon := centre.In(place.GCJ02)
	set := &place.Set{Name: "amap", Origin: place.Amap, Credit: "高德地图"}
	for _, types := range searches {
		for page := 1; page <= maxPages; page++ {
			pois, err := c.page(ctx, url.Values{
				"location": {fmt.Sprintf("%.6f,%.6f", lon, lat)}, "radius": {strconv.Itoa(radius)}, "types": {types},
				"show_fields": {"business"}, "page_size": {strconv.Itoa(pageSize)}, "page_num": {strconv.Itoa(page)},
			})
			if err != nil {
				return nil, err
			}
			for _, poi := range pois {
				if p, ok := poi.place(); ok && set.Find(p.ID) == nil {
					set.Places = append(set.Places, p)
				}
			}
			if len(pois) < pageSize {
				break
			}
		}
	}
	if set.Places == nil {
		return nil, outside.Failed(service, lang.T("it has no places within %d m of %v", "%[2]v 周围 %[1]d 米内没有地点", radius, centre))
	}
	return set, nil
}

// Check spends one search, around a fixed point, to try the key.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.page(ctx, url.Values{"location": {"113.324520,23.106414"}, "radius": {"100"}, "types": {foodTypes}, "page_size": {"1"}, "page_num": {"1"}})
	return err
}

func (c *Client) page(ctx context.Context, query url.Values) ([]poi, error) {
	if query.Set("key", c.Key); c.Secret != "" {
		query.Set("sig", sign(query, c.Secret))
	}
	call := outside.Call{Service: service, URL: strings.TrimRight(c.URL, "/") + "/v5/place/around", Query: query, Timeout: 10 * time.Second, MaxSize: 4 << 20}
	for attempt := 0; ; attempt++ {
		status, body, err := call.Do(ctx)
		if err != nil {
			return nil, err
		}
		if err := strictjson.CheckValues(body, maxValues); err != nil {
			return nil, outside.Failed(service, lang.T("its answer %v", "响应中的 %v", err))
		}
		var reply struct {
			Status, Info, Infocode text
			POIs                   []poi
		}
		if err := json.Unmarshal(body, &reply); err != nil || status != http.StatusOK || reply.Status == "" {
			return nil, outside.Failed(service, outside.Unexpected(status))
		}
		if reply.Status == "1" {
			return reply.POIs[:min(len(reply.POIs), pageSize)], nil
		}
		advice, retries := refusal(string(reply.Infocode))
		if attempt >= retries {
			return nil, outside.Failed(service, lang.T("%s (%.80q)", "%s（%.80q）", advice, outside.Redact(string(reply.Infocode+" "+reply.Info), c.Key, c.Secret)))
		}
		if !pause.For(ctx, c.Backoff<<attempt) {
			return nil, ctx.Err()
		}
	}
}

func sign(query url.Values, secret string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(query)) {
		pairs = append(pairs, name+"="+query.Get(name))
	}
	return fmt.Sprintf("%x", md5.Sum([]byte(strings.Join(pairs, "&")+secret)))
}

func refusal(infocode string) (advice lang.Text, retries int) {
	switch infocode {
	case "10001", "10009":
		return lang.T(`it does not accept AMAP_KEY, which must be of the "Web服务" kind`, "AMAP_KEY 无效，须为“Web服务”类型的 Key"), 0
	case "10005":
		return lang.T("this machine's address is not on the key's list", "本机 IP 不在该 Key 的白名单内"), 0
	case "10007":
		return lang.T("the key needs its signing secret in AMAP_SECRET", "该 Key 需要在 AMAP_SECRET 中提供正确的签名私钥"), 0
	case "10026":
		return lang.T("the account is banned", "账号已被封禁"), 0
	case "10003", "10044", "40000":
		return lang.T("the key's quota or balance is used up", "该 Key 的配额或余额已用完"), 0
	case "10004", "10014", "10015", "10019", "10020", "10021", "10029":
		return lang.T("too many requests; try again in a minute", "请求过于频繁，请一分钟后再试"), 3
	}
	if strings.HasPrefix(infocode, "3") {
		return lang.T("its server failed", "服务器出错"), 1
	}
	return lang.T("it refused the search", "搜索被拒绝"), 0
}
