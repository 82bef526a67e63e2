package counter

import (
	"cmp"
	"context"
	"encoding/base64"
	"strings"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	wording "github.com/fairtable/fairtable/internal/ordering/request"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A TaskRequest is some wishes, and the menu that their words are looked up on.
type TaskRequest struct {
	MenuID string   `json:"menu_id,omitempty"`
	Menu   Document `json:"menu,omitempty"`
	Words
	Wishes *Wishes `json:"wishes,omitempty"`
}

// Words are wishes as people write them. They add to a form's, whose figures override theirs.
type Words struct {
	Sentence string `json:"sentence,omitempty" doc:"A request in Chinese or English."`
	Team     string `json:"team,omitempty" doc:"A table with a row for each diner: CSV text, or a CSV or .xlsx file as a base64 data URL."`
}

// A Draft is a task, and how it came of what was written.
type Draft struct {
	Task *order.Task `json:"task"`
	// Wishes make the same task when they are sent back, so a form can be filled from them.
	Wishes *Wishes `json:"wishes,omitempty" doc:"Absent if the sentence gave only a seed, and the task was drawn."`
	Seed   *uint64 `json:"seed,omitempty" doc:"If the sentence gives one."`
	wording.Echo
}

// Task turns a sentence, a team's file or a form into a task, and solves nothing.
func (c *Counter) Task(ctx context.Context, r TaskRequest) (*Draft, error) {
	return compute(ctx, c, func(ctx context.Context) (*Draft, error) {
		s, err := c.readMenu(ctx, Problem{MenuID: r.MenuID, Menu: r.Menu})
		if err != nil {
			return nil, err
		}
		return draft(s.menu, r.Words, r.Wishes, nil)
	})
}

// draft draws the task from idleSeed, if there is one and the words ask for nothing.
func draft(menu *order.Menu, words Words, form *Wishes, idleSeed *uint64) (*Draft, error) {
	given, err := cmp.Or(form, &Wishes{}).read()
	if err = cmp.Or(err, checkWishesSize(given)); err != nil {
		return nil, invalid("wishes", err)
	}
	team, err := words.teamFile()
	if err != nil {
		return nil, invalid("team", err)
	}
	reading, err := wording.Read(menu, wording.Request{Given: given, Sentence: words.Sentence, Team: team})
	if err != nil {
		return nil, fault.From(fault.Invalid, "bad-wishes", err)
	}
	d := &Draft{Seed: reading.Seed, Echo: reading.Echo}
	if form == nil && (reading.OnlySeed() || idleSeed != nil && reading.Idle()) {
		d.Task = generate.Draw(menu, *cmp.Or(d.Seed, idleSeed))
		return d, nil
	}
	if err = checkWishesSize(reading.Wishes); err == nil {
		d.Task, err = reading.Task(menu)
	}
	d.Wishes = formOf(reading.Wishes)
	return d, invalid("wishes", err)
}

// teamFile returns nil if there is none. A data URL is what a browser makes of an upload.
func (w Words) teamFile() ([]byte, error) {
	const zipInBase64 = "UEsDB"
	encoded := w.Team
	if kind, data, found := strings.Cut(w.Team, ";base64,"); found && strings.HasPrefix(kind, "data:") {
		encoded = data
	} else if w.Team == "" {
		return nil, nil
	} else if !strings.HasPrefix(w.Team, zipInBase64) {
		return textfile.Marked(w.Team), nil
	}
	file, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, lang.Errorf("the file's base64 is damaged: %v", "文件的 base64 编码有误：%v", err)
	}
	return file, nil
}

// notes tell the caller of an order or a duel how the words were read.
func (d *Draft) notes() []lang.Text {
	var understood []lang.Text
	for _, phrase := range d.Understood {
		if phrase.Line == 0 {
			understood = append(understood, phrase.Describe())
		}
	}
	if len(understood) == 0 {
		return d.Warnings()
	}
	return append(d.Warnings(), lang.T("Understood: %s", "已理解：%s", lang.Join(understood, lang.Text{EN: "; ", ZH: "；"})))
}
