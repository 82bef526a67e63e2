package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// callAPI is [Client.Call] for the playing tools, over the HTTP API. Its payload is a *reply.
func (c Client) callAPI(tool string, arguments Args, payload any) error {
	method, path, query, request := http.MethodPost, fmt.Sprint("/matches/", arguments["room_id"]), url.Values{}, Args{}
	switch tool {
	case "join_game":
		path, request = "/queues/join", Args{"game": arguments["game_id"]}
		for _, key := range []string{"options", "seats", "opponent", "room"} {
			if value, given := arguments[key]; given {
				request[key] = value
			}
		}
		if seconds, given := arguments["turn_seconds"].(int); given {
			request["clock_ms"] = 1000 * seconds
		}
	case "leave_queue":
		path = "/queues/leave"
	case "get_game_state":
		method, path = http.MethodGet, path+"/state"
	case "submit_action":
		path, request = path+"/moves", Args{"move": arguments["action_data"], "move_number": arguments["move_number"]}
	}
	if seconds, given := arguments["wait"].(int); given {
		query.Set("wait_ms", fmt.Sprint(1000*seconds))
	}
	if c.token == "" {
		query.Set("as", arguments["mac_addr"].(string))
	}
	var body []byte
	if len(request) > 0 {
		body, _ = json.Marshal(request)
	}
	body, err := c.fetch(method, "/api/v1"+path+"?"+query.Encode(), body)
	if err != nil {
		return err
	}
	answer := struct {
		*reply
		Match struct{ ID string }
		Sight struct{ State json.RawMessage }
	}{reply: payload.(*reply)}
	err = json.Unmarshal(body, &answer)
	answer.RoomID, answer.State = answer.Match.ID, answer.Sight.State
	return err
}

// watch passes on a match's events after a number, and returns nil after the last.
func (c Client) watch(room string, after int, see func(event)) error {
	stream, err := c.open(http.MethodGet, fmt.Sprintf("/api/v1/matches/%s/events?after=%d", room, after), nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	for lines, problem := bufio.NewReader(stream), false; ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return errors.Join(errDown, err)
		}
		data, isData := strings.CutPrefix(line, "data: ")
		if problem = problem || line == "event: problem\n"; !isData {
			continue
		} else if problem {
			return refusalOf("a stream", []byte(data))
		}
		e := event{room: room}
		if err := json.Unmarshal([]byte(data), &e); err != nil {
			return err
		}
		if see(e); e.End != nil {
			return nil
		}
	}
}
