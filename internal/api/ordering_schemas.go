package api

import (
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/order"
)

// orderingSchemas says what reflection cannot see.
func (a *api) orderingSchemas() {
	schemas := a.huma.OpenAPI().Components.Schemas
	schemas.RegisterTypeAlias(reflect.TypeFor[score.Points](), reflect.TypeFor[float64]())
	schemas.RegisterTypeAlias(reflect.TypeFor[generate.Yuan](), reflect.TypeFor[float64]())
	schemas.RegisterTypeAlias(reflect.TypeFor[counter.Document](), reflect.TypeFor[any]())
	schemas.RegisterTypeAlias(reflect.TypeFor[duel.State](), reflect.TypeFor[duelState]())
	schemas.RegisterTypeAlias(reflect.TypeFor[counter.EventKind](), reflect.TypeFor[duelEventKind]())
	whole := func(t reflect.Type) *huma.Schema { return schemas.SchemaFromRef(a.schemaOf(t).Ref) }

	documents := map[string]*huma.Schema{
		"menu": a.schemaOf(reflect.TypeFor[order.Menu]()), "task": a.schemaOf(reflect.TypeFor[order.Task]()),
		"plan": a.schemaOf(reflect.TypeFor[order.Plan]()), "config": a.schemaOf(reflect.TypeFor[duel.Config]()),
	}
	for _, request := range []any{counter.OrderRequest{}, counter.TaskRequest{}, counter.JudgeRequest{}, counter.DuelRequest{}, counter.ImportRequest{}} {
		fields := whole(reflect.TypeOf(request)).Properties
		for name, document := range documents {
			if fields[name] != nil {
				fields[name] = &huma.Schema{OneOf: []*huma.Schema{document, {Type: huma.TypeString, Description: "The same, as text."}}}
			}
		}
	}

	// A cancelled duel's entry has no plan and no rating.
	entry, card := whole(reflect.TypeFor[duel.Entry]()), whole(reflect.TypeFor[score.Card]())
	entry.Properties["plan"] = &huma.Schema{OneOf: []*huma.Schema{documents["plan"], {Type: "null"}}}
	entry.Required = slices.DeleteFunc(entry.Required, func(name string) bool {
		return card.Properties[name] != nil && name != "eligible" && name != "score"
	})
}

type (
	duelState     string
	duelEventKind string
)

func (duelState) Schema(huma.Registry) *huma.Schema {
	return enum(counter.Running, duel.Completed, duel.TimedOut, duel.Cancelled, counter.Failed, counter.Interrupted)
}

func (duelEventKind) Schema(huma.Registry) *huma.Schema {
	return enum(counter.Started, counter.Stepped, counter.Proposed, counter.Verdict)
}
