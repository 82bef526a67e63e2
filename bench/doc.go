// Package bench holds Fairtable's benchmarks against peers and limits. Each
// measures both sides in one run and reports their ratio, so that a figure means
// the same on any machine. docs/performance.md has the commands and the results.
package bench
