package weekend

import (
	"strings"

	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// start finds where the day begins, or else asks.
func (r *Request) start(set *place.Set) (*Start, *group.Question) {
	ask := func(text lang.Text) (*Start, *group.Question) { return nil, &group.Question{Topic: "from", Text: text} }
	near := strings.TrimSpace(r.Occasion.Near)
	switch {
	case r.From != nil:
		return &Start{lang.T("the starting point", "出发地"), *r.From}, nil
	case near == "":
		if set.Compact() {
			return &Start{lang.T("the middle of the district", "街区中心"), set.Centre()}, nil
		}
		return ask(lang.T("Where do you start from? Name a place, or give its latitude and longitude.", "从哪里出发？请给出地名或经纬度。"))
	}
	found, scattered := set.Locate(near)
	if found != nil {
		return &Start{found.Name, found.At}, nil
	}
	if scattered {
		return ask(lang.T("Places far apart go by %.40q. Which do you start from? Give its full name, or its latitude and longitude.",
			"叫 %.40q 的地方不止一处。从哪一处出发？请给出全名或经纬度。", near))
	}
	return ask(lang.T("%.40q is not among these places. Where is it? Name a place near it, or give its latitude and longitude.",
		"这些地点里没有 %.40q。它在哪里？请给出附近的地名或经纬度。", near))
}
