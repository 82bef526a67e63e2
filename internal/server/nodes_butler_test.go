package server_test

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/login"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

func soon() string { return time.Now().AddDate(0, 0, 3).Format(time.DateOnly) + "T18:30" }

func dinnerGoesRound(c *cluster) {
	opened := ask[desk.Opening](c, visitor{}, "POST /groups", fields{"when": soon()})
	group, host, invited := "/groups/"+opened.Group.ID, visitor{group: opened.Token}, visitor{group: opened.Invitation.Token}

	woken, asked := make(chan servertest.Reply, 1), time.Now()
	go func() { woken <- host.call(c.b, "GET "+group+"?after=1&wait_ms=18000", nil) }()
	time.Sleep(200 * time.Millisecond) // an answer that came first would pass too, and prove less
	c.want(invited.call(c.a, "POST "+group+"/answers", fields{"name": "Ann"}), 200, `"token"`)
	if c.want(<-woken, 200, `"Ann"`); time.Since(asked) >= desk.MaxWait {
		c.Error("the wait ran out instead of waking")
	}

	var crowd sync.WaitGroup
	for i := range 6 {
		crowd.Go(func() {
			c.want(invited.call(c.front, "POST "+group+"/answers", fields{"name": fmt.Sprint("guest ", i)}), 200, `"token"`)
		})
	}
	crowd.Wait()
	receipt := ask[desk.Receipt](c, invited, "POST "+group+"/answers", fields{"name": "Bo", "remember": true})
	bo := visitor{group: receipt.Token, memory: receipt.MemoryToken}
	plan := ask[desk.Board](c, host, "POST "+group+"/plan", nil).Plan
	chosen := plan.Decision.Options[0].Place
	ask[desk.Board](c, host, "POST "+group+"/confirmation", desk.Choice{Plan: plan.Number, PlaceID: chosen.ID})
	ask[desk.Receipt](c, bo, "POST "+group+"/feedback", fields{"rating": 5})
	if meals := ask[desk.Recollection](c, bo, "GET /memory", nil).Meals; len(plan.Decision.Members) != 8 || len(meals) != 1 || meals[0].Rating != 5 {
		c.Errorf("%d members; Bo remembers %+v", len(plan.Decision.Members), meals)
	}
	ask[any](c, host, "DELETE "+group, nil)
	c.wantOfBoth(bo, "GET "+group, nil, 404, "no-such-group")
}

func importsAreNeverStale(c *cluster) {
	operator := visitor{bearer: c.b.Operator}
	var ids []string
	for _, name := range []string{"Chilli", "Steam"} {
		ids = append(ids, ask[desk.PlaceSet](c, operator, "POST /places", fields{"name": "Office", "text": "name,lat,lon\n" + name + ",23.1,113.3"}).ID)
		c.wantOfBoth(visitor{}, "GET /places/Office", nil, 200, name)
	}
	ask[any](c, operator, "DELETE /places/"+ids[1], nil)
	c.wantOfBoth(visitor{}, "GET /places/"+ids[1], nil, 404, "no-such-places")
	c.wantOfBoth(visitor{}, "GET /places/Office", nil, 200, "Chilli")
	ask[any](c, operator, "DELETE /places/"+ids[0], nil)

	menu := ask[fields](c, visitor{}, "GET /menus/demo", nil)["menu"].(fields)
	menu["name"] = "Corner shop"
	id := ask[fields](c, operator, "POST /menus", fields{"menu": menu})["id"]
	c.wantOfBoth(visitor{}, fmt.Sprint("GET /menus/", id), nil, 200, "Corner shop")
}

func loginsAndAllowances(c *cluster) {
	first := visitor{bearer: ask[login.Login](c, visitor{}, "POST /logins", login.Credential{Code: "mei.1"}).Token}
	memory := ask[desk.Recollection](c, first, "POST /memory", nil).Token
	ask[login.Login](c, visitor{memory: memory}, "POST /logins", login.Credential{Code: "mei.2"})
	if found := ask[login.Login](c, visitor{}, "POST /logins", login.Credential{Code: "mei.3"}).MemoryToken; found != memory || !strings.HasPrefix(memory, "ft_") {
		c.Errorf("the account's memory is %q, and then %q", memory, found)
	}
	c.exec(`update allowances set used = 99 where name like 'memories:%'`)
	ask[desk.Recollection](c, first, "POST /memory", nil)
	c.wantOfBoth(first, "POST /memory", nil, 429, "allowance-spent")
	ask[any](c, first, "DELETE /logins/current", nil)
	c.wantOfBoth(first, "POST /memory", nil, 401, "bad-token")
}
