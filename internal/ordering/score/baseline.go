package score

import "github.com/fairtable/fairtable/order"

// A Baseline is what answers were measured against.
type Baseline struct {
	OptimumStatus order.Status `json:"optimum_status"`
	Optimum       *order.Fen   `json:"optimum"` // nil unless proven
	LowerBound    *order.Fen   `json:"lower_bound"`
	// RegretAgainst is "optimum" or "lower_bound"; "none" where no plan fits.
	RegretAgainst string `json:"regret_against"`
}

// BaselineOf sums up a solver's answer.
func BaselineOf(plan *order.Plan) Baseline {
	b := Baseline{OptimumStatus: plan.Status, LowerBound: plan.LowerBound, RegretAgainst: "lower_bound"}
	switch plan.Status {
	case order.Optimal:
		b.Optimum, b.RegretAgainst = plan.Total, "optimum"
	case order.Infeasible:
		b.RegretAgainst = "none"
	}
	return b
}
