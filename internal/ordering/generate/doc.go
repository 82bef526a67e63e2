// Package generate makes tasks, in four ways.
//
//   - [Wishes.Task] makes one of what people ask for, and adds what makes each
//     plate a meal (wishes.go, plate.go, goal.go).
//   - [Draw] draws one for a given menu, for a duel that names none (draw.go).
//   - [DrawPuzzle] draws a small menu too, for the ordering game (menu_puzzle.go, menu.go).
//   - [Tier.Draw] invents a whole menu, for the benchmark (tier.go, tier_menu.go).
//
// Stored matches and runs depend on what each seed gives, so the order in which
// the dice are thrown must not change.
package generate
