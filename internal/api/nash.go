package api

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/nash"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// nashRoutes are those of Nash Arena, whose clients work here unchanged.
func (a *api) nashRoutes() {
	a.handleJSON("GET /monitor/games", access.Anyone, a.monitorGames)
	a.handleJSON("GET /monitor/rooms", access.Anyone, a.monitorRooms)
	a.handleJSON("GET /monitor/room/{id}", access.Anyone, a.monitorRoom)
	a.handleJSON("GET /monitor/room/{id}/ui", access.Anyone, a.monitorUI)

	stats := nash.Statistics{Arena: a.Arena, Gate: a.Gate}
	a.handleJSON("GET /api/stats/player/{name}", access.Anyone, func(r *http.Request) (any, error) {
		return stats.PlayerStats(r.Context(), r.PathValue("name"), r.URL.Query().Get("game_id"))
	})
	a.handleJSON("GET /api/stats/player/{name}/records", access.Anyone, func(r *http.Request) (any, error) {
		page, err := queryPage(r, nash.DefaultRecords)
		if err != nil {
			return nil, err
		}
		return stats.PlayerRecords(r.Context(), r.PathValue("name"), r.URL.Query().Get("game_id"), page)
	})
	a.handleJSON("GET /api/stats/leaderboard/{game}", access.Anyone, func(r *http.Request) (any, error) {
		limit, err := queryCount(r, "limit", nash.DefaultLeaderboard)
		if err != nil {
			return nil, err
		}
		return stats.Leaderboard(r.Context(), r.PathValue("game"), r.URL.Query().Get("sort_by"), limit)
	})
}

func queryPage(r *http.Request, usualLimit int) (store.Page, error) {
	limit, limitErr := queryCount(r, "limit", usualLimit)
	offset, offsetErr := queryCount(r, "offset", 0)
	return store.Page{Limit: limit, Offset: offset}, cmp.Or(limitErr, offsetErr)
}

func queryCount(r *http.Request, name string, usual int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return usual, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 0 {
		return 0, mistyped(name, "int_parsing", lang.T("%s must be a whole number, 0 or more", "%s 必须是不小于 0 的整数", name))
	}
	return n, nil
}

func queryFlag(r *http.Request, name string) (bool, error) {
	switch strings.ToLower(r.URL.Query().Get(name)) {
	case "true", "t", "1", "yes", "y", "on":
		return true, nil
	case "false", "f", "0", "no", "n", "off", "":
		return false, nil
	}
	return false, mistyped(name, "bool_parsing", lang.T("%s must be true or false", "%s 必须是 true 或 false", name))
}

// mistyped is a bad query value, as Nash Arena reports one.
func mistyped(name, kind string, message lang.Text) error {
	detail := []map[string]any{{"type": kind, "loc": []string{"query", name}, "msg": message.EN}}
	return &problem{Code: "bad-request", Message: message, Detail: detail, status: http.StatusUnprocessableEntity}
}
