package cli

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/openmeteo"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/butler/weather"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/lang"
)

func (a *app) weekendCommand() *cobra.Command {
	var f weekendFlags
	cmd := &cobra.Command{
		Use:   "weekend [SENTENCE]",
		Short: a.tr("Plan a day out: three audited routes for the day's weather", "规划周末出行：结合当天天气，给出三条经过自检的路线"),
		Example: "  fairtable weekend\n" +
			a.tr(`  fairtable weekend "Saturday afternoon with the kids, under 200 each"`, `  fairtable weekend "周六下午两点到六点有空，带娃，下雨就只去室内，每人两百以内"`) + "\n" +
			"  fairtable weekend --places guangzhou --from 陈家祠 --likes exhibition,cafe --budget-each 150 --trace",
		Args: arguments(0, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			helper, err := a.advisor(f.model)
			if err != nil {
				return err
			}
			result, err := a.planWeekend(cmd.Context(), helper, args, &f)
			if err = cmp.Or(cmd.Context().Err(), err); err != nil {
				return err
			}
			if q := result.Question; q != nil && q.Topic == "from" {
				a.warn(lang.T("say where you start with --from NAME or --from LAT,LON", "可用 --from 地名 或 --from 纬度,经度 说明出发地"))
			}
			end, err := a.concludeOuting(cmd.Context(), helper, f.follow, result)
			if err != nil {
				return err
			}
			doc := struct {
				*weekend.Result
				ending
			}{result, end}
			return a.answerChoice(doc, result.Status, result.Report(end.Advice, f.trace), end)
		},
	}
	a.addWeekendFlags(cmd, &f)
	return cmd
}

func (a *app) planWeekend(ctx context.Context, helper *advisor.Advisor, args []string, f *weekendFlags) (*weekend.Result, error) {
	zone, err := group.Zone(f.zone)
	if err != nil {
		return nil, err
	}
	r := f.request
	r.Now = time.Now().In(zone)
	if days, relative := daysAhead[strings.ToLower(r.Date)]; relative {
		r.Date = r.Now.AddDate(0, 0, days).Format(time.DateOnly)
	}
	if err := a.readWeekend(ctx, helper, args, &r); err != nil {
		return nil, err
	}
	var near []place.Point
	if r.From != nil {
		r.From = new(f.datum.Point(r.From.Lat, r.From.Lon))
		near = append(near, *r.From)
	}
	f.places.sights = true
	set, err := a.loadPlaces(ctx, f.places, near...)
	if err != nil {
		return nil, err
	}
	notebook, err := a.readMemory(f.follow.memory)
	if err != nil {
		return nil, err
	}
	notebook.Own.ForWeekend(&r, set)
	var source weather.Source
	if !f.offline {
		source = openmeteo.FromEnv(a.Getenv)
	}
	return weekend.Plan(ctx, r, set, source)
}

func (a *app) readWeekend(ctx context.Context, helper *advisor.Advisor, args []string, r *weekend.Request) error {
	sentence, err := a.said(args)
	if err != nil || sentence == "" {
		return err
	}
	in := reading.Context{Meal: reading.Outing, Today: new(r.Now.Weekday())}
	for _, c := range r.Constraints {
		if c.Kind == constraint.PartySize {
			in.People = c.Value.Int()
		}
	}
	read, err := helper.Read(ctx, sentence, in)
	r.Take(read)
	return err
}
