package ordering

import (
	"encoding/json"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// schema describes the plainest spelling of a move. readAnswer takes others too.
const schema = `{"type":"object","required":["action"],"properties":{` +
	`"action":{"enum":["plan","impossible"]},` +
	`"orders":{"type":"array","items":{"type":"object","required":["lines"],"properties":{` +
	`"coupon":{"type":"string"},"card":{"type":"boolean"},` +
	`"lines":{"type":"array","items":{"type":"object","required":["offer"],"properties":{` +
	`"offer":{"type":"string"},"qty":{"type":"integer"},"picks":{"type":"array","items":{"type":"array","items":{"type":"string"}}}}}}}}},` +
	`"plates":{"type":"array","items":{"type":"object","required":["diner","foods"],"properties":{` +
	`"diner":{"type":"string"},"foods":{"type":"array","items":{"type":"string"}}}}},` +
	`"total":{"type":"integer"},"status":{"enum":["feasible","optimal"]},` +
	`"claims":{"type":"array","items":{"type":"object","required":["kind","value"],"properties":{` +
	`"kind":{"enum":["order-price","plate"]},"order":{"type":"integer"},"subject":{"type":"string"},` +
	`"nutrient":{"enum":["kcal","protein","fat","carbs","sodium"]},"value":{"type":"integer"}}}}}}`

func (s *state) Legal(game.Seat) game.Legal {
	return game.Legal{
		Summary: lang.T(`%s, or %s`, `%s 或 %s`, `{"action":"plan","orders":[...],"plates":[...]}`, impossibleMove),
		Moves:   []game.Move{impossibleMove},
		Schema:  json.RawMessage(schema),
	}
}
