package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

const (
	finishedRooms = 20  // listed after the live ones
	toldMoves     = 250 // the latest, whose thoughts are in a room's history
)

type object = map[string]any

func (a *api) monitorGames(*http.Request) (any, error) {
	monitors := []object{}
	for _, g := range a.Games {
		monitors = append(monitors, a.monitorOf(g.ID))
	}
	return object{"monitors": monitors}, nil
}

// monitorOf describes a game's display. It is data alone, and never script or style.
func (a *api) monitorOf(gameID string) object {
	var kind strings.Builder
	for word := range strings.FieldsFuncSeq(gameID, func(r rune) bool { return r == '_' }) {
		kind.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	ui := object{"game_id": gameID, "display_name": a.titleOf(gameID), "layout": "generic", "theme": "default", "components": []string{"players", "history"}}
	switch gameID {
	case "gomoku":
		ui["layout"], ui["components"] = "board", []string{"board", "players", "history"}
	case "texas_holdem":
		ui["layout"], ui["components"] = "table", []string{"community_cards", "pot", "players", "history"}
		ui["card_style"] = object{"H": "red", "D": "red", "C": "black", "S": "black"}
		ui["chip_colors"] = object{"1": "white", "5": "red", "25": "green", "100": "black"}
	}
	return object{"game_id": gameID, "monitor_type": kind.String() + "Monitor", "ui_config": ui}
}

// titleOf is in Chinese, as Nash Arena's are.
func (a *api) titleOf(gameID string) string {
	g, _ := a.Games.Find(gameID) // the store may hold a game that is no longer hosted
	return cmp.Or(g.Title.In(lang.ZH), gameID)
}

func (a *api) monitorRooms(r *http.Request) (any, error) {
	page, err := queryPage(r, store.MaxPage)
	v := lobby.Viewer{God: a.isOperator(r.Context())}
	var finished, live []*lobby.Summary
	if err == nil && page.Offset == 0 {
		finished, err = a.Arena.Matches(r.Context(), v, store.MatchFilter{Ended: true}, store.Page{Limit: finishedRooms})
	}
	if err == nil {
		live, err = a.Arena.Matches(r.Context(), v, store.MatchFilter{Live: true}, page)
	}
	if err != nil {
		return nil, err
	}
	rooms := []object{}
	for _, m := range append(live, finished...) {
		var names []string
		for _, p := range m.Players {
			names = append(names, p.Name)
		}
		rooms = append(rooms, object{"room_id": m.ID, "game_id": m.Game, "phase": phaseOf(m), "players": names, "created_at": float64(m.CreatedAt.UnixMilli()) / 1000})
	}
	return object{"rooms": rooms}, nil
}

func phaseOf(m *lobby.Summary) string {
	if m.Result != nil {
		return "finished"
	}
	return "in_progress"
}

// room returns a match, and the start of the answer about it.
func (a *api) room(r *http.Request, v lobby.Viewer) (*lobby.Snapshot, object, error) {
	now, err := a.Arena.Look(r.Context(), v, r.PathValue("id"))
	if err != nil {
		p := a.problemOf(r.Context(), err)
		if fault.Of(err).Kind == fault.NotFound {
			p.Detail = "Room not found"
		}
		return nil, nil, p
	}
	answer := a.monitorOf(now.Game)
	answer["room_id"] = now.ID
	return now, answer, nil
}

func (a *api) monitorUI(r *http.Request) (any, error) {
	_, answer, err := a.room(r, lobby.Viewer{})
	delete(answer, "monitor_type")
	return answer, err
}

func (a *api) monitorRoom(r *http.Request) (any, error) {
	showHands, err := queryFlag(r, "show_hands")
	if err != nil {
		return nil, err
	}
	v := lobby.Viewer{God: showHands && a.isOperator(r.Context())}
	now, answer, err := a.room(r, v)
	if err != nil {
		return nil, err
	}
	state, err := a.stateOf(now)
	if err == nil && now.Sight != nil && (v.God || now.Result != nil) {
		state["history"], err = a.historyWithThoughts(r.Context(), v, now)
	}
	answer["state"] = state
	return answer, err
}

// stateOf is the game's view, with the keys that Nash Arena's monitors add.
func (a *api) stateOf(now *lobby.Snapshot) (object, error) {
	state := object{"history": []string{}}
	if now.Sight != nil {
		var view map[string]json.RawMessage
		if err := json.Unmarshal(now.Sight.State, &view); err != nil {
			return nil, err
		}
		for key, value := range view {
			state[key] = value
		}
		var blinds struct{ Small, Big int64 }
		if json.Unmarshal(view["blinds"], &blinds) == nil {
			state["small_blind"], state["big_blind"] = blinds.Small, blinds.Big
		}
	}
	state["room_id"], state["game_id"], state["name"], state["phase"], state["winner"] = now.ID, now.Game, a.titleOf(now.Game), phaseOf(&now.Summary), nil
	if now.Result != nil {
		state["winner"] = now.Winner()
	}
	return state, nil
}

// historyWithThoughts puts each thought that the viewer may see before the lines of its move.
func (a *api) historyWithThoughts(ctx context.Context, v lobby.Viewer, now *lobby.Snapshot) ([]string, error) {
	events, err := a.Arena.Watch(ctx, v, now.ID, max(now.Moves-toldMoves, -1))
	if err != nil {
		return nil, err
	}
	history := []string{}
	for event, err := range events {
		if err != nil {
			return nil, err
		}
		if event.Thought != "" {
			history = append(history, fmt.Sprintf("(%s 思考: %s)", now.Players[*event.Seat].Name, event.Thought))
		}
		for _, line := range event.Lines {
			history = append(history, line.EN)
		}
		if event.Number >= now.Moves {
			break
		}
	}
	return history, nil
}
