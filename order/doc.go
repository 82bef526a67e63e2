// Package order describes the ordering problem: a [Menu] to buy from, a [Task]
// that says what each diner needs, and a [Plan] that says what to buy and who
// eats it. Package order/solve finds the cheapest plan, and order/judge checks
// anybody's.
//
// This package holds data and checks of form only. Prices are worked out twice,
// independently: by the solver and by the judge.
//
// Start with [ParseMenu] and [ParseTask], which read JSON as people save it, or
// build the values by hand. Those are held to [Menu.Validate] and
// [Task.Validate], which the solver and the judge call themselves. Name the
// fields in a literal, since structs may gain more. A figure that is optional
// is a pointer, so that 0 differs from none: write KcalMin: new(500).
//
// Money is whole [Fen]. Errors are in English, and [lang.Of] gives their Chinese.
package order
