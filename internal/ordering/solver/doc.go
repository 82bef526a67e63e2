// Package solver is the search behind order/solve.
//
// The method is branch and price. A linear program buys offers so as to cover
// whole plates, each plate being a column that is generated only when it would
// help; a tree search then makes the purchases whole numbers.
//
// # Why an optimal plan is the cheapest
//
// The search keeps a target: the highest total that is still of interest. That
// starts at the budget, and each plan found lowers it to one price step under
// that plan's total. The answer is proven once nothing at or under the target
// can exist. That takes five facts.
//
//  1. The model holds a cheapest plan (model.go, pool.go, scale.go). Any valid
//     plan can be tidied, at no cost, into a whole-number solution of the model:
//     drop the pieces that meet no minimum, unless the task allows no spare food;
//     drop the units that serve no purpose; move goods to the orders where they
//     cost no more. Each rule that leaves plans out says why that is safe. From
//     here on, a plan means a tidy one.
//  2. No plan is lost in the tree (branch.go, choice.go). A node is split on a
//     count that is whole in every plan, into at most k and at least k+1, so each
//     of its plans is in one of its children.
//  3. A node's bound is true (search.relax). Put any price on each row. Since every
//     variable has two bounds, [lp.Problem.Bound] then gives a cost that no mix of
//     the known plates goes below. The finder (finder.go) gives a price that no
//     unknown plate goes below, and the bound is lowered by the most that such
//     plates could save. The simplex only suggests the prices: bad ones make a
//     bound weak, never false.
//  4. A node is dropped only if its limits contradict each other, or its bound is
//     over the cutoff (search.explore). The cutoff is the target with a margin of
//     an eighth of a step. Half of that covers the specks of noise in the costs,
//     and half is for the rounding errors of adding up the bound.
//  5. Every other node is remembered (search.answer). One that is still in the
//     queue, or was given up for lack of work or through rounding errors, keeps its
//     bound. The lowest of those is the answer's lower bound, and the answer is
//     optimal, or infeasible, only if that is over the cutoff.
//
// Everything else, such as which node comes next, what to split on, dives and
// estimates, changes only how soon the proof ends. A plan's total never comes
// from the linear program: the till prices it in whole fen. The tests of
// order/solve hold the whole against brute force.
//
// Likes are a series of such searches, each under a quota of likes (likes.go).
//
// # Where to start
//
// Read solver.go, then search.go, then model.go and pool.go. plates.go adds the
// plates that finder.go and guide.go find, and plan.go turns a solution into
// orders. meter.go counts work, so that no result depends on a clock.
//
// As in package lp, products are wrapped in float64() so that every processor
// rounds them alike.
package solver
