// Package embedded receives the files that the program carries. Only a package in
// their own folder can embed them, and anybody could import that one, so it hands
// them over here and exports nothing.
package embedded

import "embed"

// Each is set by importing the package of its name.
var (
	Web    embed.FS // the built web app, under dist
	Skills embed.FS // a folder for each skill, with its SKILL.md
)
