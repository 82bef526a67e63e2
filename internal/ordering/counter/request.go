package counter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/lunch"
	wording "github.com/fairtable/fairtable/internal/ordering/request"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Document is a menu, task, plan or config that has not been parsed yet. In a
// request it is the JSON itself, or a string that holds it, as pasted text does.
type Document []byte

// UnmarshalJSON implements [json.Unmarshaler].
func (d *Document) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		text = string(data)
	}
	*d = Document(text)
	return nil
}

// A Problem names a menu and a task.
type Problem struct {
	// MenuID names a stored menu, and Menu gives one. With neither it is the demo.
	MenuID string   `json:"menu_id,omitempty"`
	Menu   Document `json:"menu,omitempty"`
	// The task is Task, or is made from Words and Wishes. With none it is drawn from Seed.
	Task Document `json:"task,omitempty"`
	Words
	Wishes *Wishes `json:"wishes,omitempty"`
	Seed   *uint64 `json:"seed,omitempty"`

	idleSeed *uint64 // draws a duel's task, where its sentence asks for nothing
}

// Decode reads a request's JSON. A field that is unknown, repeated or of the
// wrong type is a fault that names it. A file within it may keep its comments.
func Decode(data []byte, request any) error {
	return fault.From(fault.Invalid, "bad-request", strictjson.Decode(strictjson.Tidy(data), request))
}

// invalid makes a fault of a parser's error about one field of a request.
func invalid(field string, err error) error {
	if _, isFault := errors.AsType[*fault.Fault](err); isFault || err == nil {
		return err
	}
	return fault.New(fault.Invalid, "bad-"+field, "%s: %v", "%s：%v", field, err)
}

func notBoth(one, other string) error {
	return fault.New(fault.Invalid, "bad-request", "give %s or %s, not both", "%s 和 %s 只能给一个", one, other)
}

// A setting is a problem once it has been read.
type setting struct {
	menu  *order.Menu
	task  *order.Task
	notes []lang.Text
	seed  *uint64 // if a sentence gives one
}

func (p Problem) givesMenu() bool { return p.MenuID != "" || len(p.Menu) > 0 }

func (p Problem) givesTask() bool {
	return len(p.Task) > 0 || p.Wishes != nil || p.Words != (Words{}) || p.Seed != nil
}

// scene is what the wishes or the sentence ask for, which is known before the menu is.
func (p Problem) scene() order.Scene {
	form, _ := cmp.Or(p.Wishes, &Wishes{}).read() // its error is reported with the task
	return cmp.Or(form.Scene, wording.SceneOf(p.Sentence))
}

func (c *Counter) read(ctx context.Context, p Problem) (s setting, err error) {
	if s, err = c.readMenu(ctx, p); err == nil {
		err = p.readTask(&s)
	}
	return s, err
}

func (c *Counter) readMenu(ctx context.Context, p Problem) (s setting, err error) {
	switch {
	case len(p.Menu) == 0:
		s.menu, err = c.menu(ctx, cmp.Or(p.MenuID, DemoID))
	case p.MenuID != "":
		err = notBoth("menu", "menu_id")
	default:
		s.menu, s.notes, err = suppliedMenu(p.Menu)
	}
	return s, err
}

func suppliedMenu(document Document) (*order.Menu, []lang.Text, error) {
	menu, err := order.ParseMenu(document)
	if err != nil {
		return nil, nil, invalid("menu", err)
	}
	return menu, lunch.Supplied(menu, "menu"), checkMenuSize(menu)
}

func (p Problem) readTask(s *setting) (err error) {
	switch wished := p.Wishes != nil || p.Words != (Words{}); {
	case len(p.Task) > 0 && p.Wishes != nil:
		return notBoth("task", "wishes")
	case len(p.Task) > 0 && wished:
		return notBoth("task", "sentence/team")
	case len(p.Task) > 0:
		s.task, err = parseTask(p.Task, s.menu)
		return invalid("task", err)
	case !wished && p.Seed != nil:
		s.task = generate.Draw(s.menu, *p.Seed)
		return nil
	}
	d, err := draft(s.menu, p.Words, p.Wishes, p.idleSeed)
	if err == nil {
		s.task, s.seed, s.notes = d.Task, d.Seed, append(s.notes, d.notes()...)
	}
	return err
}

// parseTask counts the words before it looks them up, which is the slow part.
func parseTask(document Document, menu *order.Menu) (*order.Task, error) {
	var outline order.Task
	// What does not decode is left to ParseTask, which can tell a later format from a wrong field.
	if strictjson.Decode(strictjson.Tidy(document), &outline) == nil {
		if err := checkTaskSize(&outline); err != nil {
			return nil, err
		}
	}
	return order.ParseTask(document, menu)
}
