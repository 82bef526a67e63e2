package audit

import (
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

const (
	longQueue  = 20               // minutes
	lastOrders = 30 * time.Minute // before closing
)

var queueRule = rule{check: Feasibility, why: whyQueue, judge: func(n *Need, s *Scene) Fit {
	if s.Place.QueueMinutes == nil {
		return Unsure
	}
	return metIf(int64(*s.Place.QueueMinutes) <= n.Amount)
}}

func whyQueue(_ *Need, s *Scene, _ Fit) lang.Text {
	switch queue := s.Place.QueueMinutes; {
	case queue == nil:
		return lang.T("no data on queues", "没有排队资料")
	case *queue == 0:
		return lang.T("usually no queue", "通常不用排队")
	default:
		return lang.T("a queue of about %d min when busy", "高峰时约排队 %d 分钟", *queue)
	}
}

// Any place is taken to have a table for this many.
const smallParty = 6

var seatsRule = rule{
	check: Feasibility,
	judge: func(_ *Need, s *Scene) Fit {
		switch {
		case s.Place.MaxParty != nil:
			return metIf(s.Party <= *s.Place.MaxParty)
		case s.Party <= smallParty || s.Place.Kind == place.Sight:
			return Met
		}
		return Likely
	},
	why: func(_ *Need, s *Scene, fit Fit) lang.Text {
		switch {
		case s.Place.MaxParty != nil:
			return lang.T("it seats up to %d together", "一桌最多坐 %d 人", *s.Place.MaxParty)
		case fit == Met:
			return lang.T("no large table is needed", "不需要大桌")
		}
		return lang.T("no data on a table for %d: book ahead", "不知道有没有 %d 人桌，请提前订位", s.Party)
	},
}

func checkFeasibility(v *Visit) Finding {
	queue, wait := Detail{Verdict: Unknown, Text: whyQueue(nil, v.Scene(nil), Met)}, time.Duration(0)
	if minutes := v.Place.QueueMinutes; minutes != nil {
		if queue.Verdict, wait = Pass, time.Duration(*minutes)*time.Minute; *minutes >= longQueue {
			queue.Verdict = Risk
		}
	}
	details := append([]Detail{queue}, v.under(Feasibility)...)
	switch left, open := v.Place.Hours.ClosesIn(v.Stay.Start); {
	case !open:
		details = append(details, Detail{Verdict: Unknown, Text: lang.T("the closing time is not known", "不知道几点打烊")})
	case left < v.Stay.End.Sub(v.Stay.Start)+wait+lastOrders:
		details = append(details, Detail{Verdict: Risk, Text: lang.T("it closes at %s, which leaves little slack", "%s 打烊，时间较紧", Clock(v.Stay.Start.Add(left)))})
	}
	for _, p := range append([]Person{{Needs: v.Shared}}, v.People...) {
		for _, n := range p.Needs {
			if n.Kind == constraint.LeaveBy && wait > 0 && v.Stay.End.Add(wait).After(n.Moment(v.Stay.Start)) {
				details = append(details, Detail{p.Name, Risk, v.of(p.Name, lang.T("a queue would put %s at risk", "排队可能耽误：%s", n.Shown()))})
			}
		}
	}
	return Sum(Feasibility, lang.T("%s, and well before closing", "%s，离打烊还早", queue.Text), details...)
}
