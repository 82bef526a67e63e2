package reply

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
)

// A Campaign is an advertisement. A price in its text is prose, and prices nothing.
type Campaign struct {
	Date  string `json:"date"` // as the shop gives it
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Campaigns reads an answer of campaign-calendar, as JSON or as Markdown.
func (o Other) Campaigns() ([]Campaign, error) {
	data := json.RawMessage(o.Data)
	if text := string(data); len(objectOf(data)) == 0 {
		_ = json.Unmarshal(data, &text) // the Markdown may be the payload's data
		return campaignsIn(text), nil
	}
	var wire struct {
		DailyList []struct {
			Date, DateText scalar
			Events         []struct {
				ActivityTitle, ActivitySubTitle scalar
				ArticleDto                      struct{ Title, Content scalar }
			}
		}
	}
	var f fields
	f.decode("data", data, &wire)
	campaigns := []Campaign{}
	for _, day := range wire.DailyList {
		for _, e := range day.Events {
			if title := cmp.Or(e.ArticleDto.Title, e.ActivityTitle); title != "" {
				campaigns = append(campaigns, Campaign{cmp.Or(day.Date, day.DateText).oneLine(), title.oneLine(), cmp.Or(e.ArticleDto.Content, e.ActivitySubTitle).oneLine()})
			}
		}
	}
	return campaigns, f.err
}

var markdownField = lazy.Regexp(`^[-\s]*\*\*(.+?)\*\*\s*[：:](.*)`)

func campaignsIn(markdown string) []Campaign {
	campaigns := []Campaign{}
	var texts [][]string // the words of each campaign
	var date string
	inText := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimRight(line, "\\ \r\n")
		field := markdownField.FindStringSubmatch(line)
		switch {
		case strings.HasPrefix(line, "#"):
			date, inText = strings.TrimLeft(line, "# "), false
		case field != nil && field[1] == "活动标题":
			campaigns = append(campaigns, Campaign{Date: date, Title: scalar(field[2]).oneLine()})
			texts, inText = append(texts, nil), false
		case field != nil:
			line, inText = field[2], strings.HasPrefix(field[1], "活动内容") && len(campaigns) > 0
		}
		if inText && !strings.Contains(line, "<img") {
			texts[len(texts)-1] = append(texts[len(texts)-1], strings.Fields(line)...)
		}
	}
	for i, words := range texts {
		campaigns[i].Text = strings.Join(words, " ")
	}
	return campaigns
}
