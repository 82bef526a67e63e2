// Package lazy keeps work out of the program's start. A package-level pattern is
// a [Pattern]; any other table that takes work to build is a [sync.OnceValue].
package lazy

import (
	"errors"
	"regexp"
	"sync"
)

// A Pattern is a regular expression that is compiled when it is first used. Its
// methods are those of [regexp.Regexp].
type Pattern struct {
	expr     string
	once     sync.Once
	compiled *regexp.Regexp
}

var (
	mu       sync.Mutex // guards declared
	declared []*Pattern
)

// Regexp declares a pattern for the life of the program. One that does not
// compile panics when it is used, so a test calls [Check].
func Regexp(expr string) *Pattern {
	p := &Pattern{expr: expr}
	mu.Lock()
	defer mu.Unlock()
	declared = append(declared, p)
	return p
}

// Check reports the declared patterns that do not compile.
func Check() error {
	mu.Lock()
	defer mu.Unlock()
	var all error
	for _, p := range declared {
		_, err := regexp.Compile(p.expr)
		all = errors.Join(all, err)
	}
	return all
}

func (p *Pattern) re() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.expr) })
	return p.compiled
}

func (p *Pattern) String() string { return p.expr }

// Match is [regexp.Regexp.Match].
func (p *Pattern) Match(b []byte) bool { return p.re().Match(b) }

// MatchString is [regexp.Regexp.MatchString].
func (p *Pattern) MatchString(s string) bool { return p.re().MatchString(s) }

// FindString is [regexp.Regexp.FindString].
func (p *Pattern) FindString(s string) string { return p.re().FindString(s) }

// FindStringIndex is [regexp.Regexp.FindStringIndex].
func (p *Pattern) FindStringIndex(s string) []int { return p.re().FindStringIndex(s) }

// FindStringSubmatch is [regexp.Regexp.FindStringSubmatch].
func (p *Pattern) FindStringSubmatch(s string) []string { return p.re().FindStringSubmatch(s) }

// FindStringSubmatchIndex is [regexp.Regexp.FindStringSubmatchIndex].
func (p *Pattern) FindStringSubmatchIndex(s string) []int { return p.re().FindStringSubmatchIndex(s) }

// FindSubmatch is [regexp.Regexp.FindSubmatch].
func (p *Pattern) FindSubmatch(b []byte) [][]byte { return p.re().FindSubmatch(b) }

// FindSubmatchIndex is [regexp.Regexp.FindSubmatchIndex].
func (p *Pattern) FindSubmatchIndex(b []byte) []int { return p.re().FindSubmatchIndex(b) }

// FindAllString is [regexp.Regexp.FindAllString].
func (p *Pattern) FindAllString(s string, n int) []string { return p.re().FindAllString(s, n) }

// FindAllStringSubmatch is [regexp.Regexp.FindAllStringSubmatch].
func (p *Pattern) FindAllStringSubmatch(s string, n int) [][]string {
	return p.re().FindAllStringSubmatch(s, n)
}

// FindAllStringSubmatchIndex is [regexp.Regexp.FindAllStringSubmatchIndex].
func (p *Pattern) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return p.re().FindAllStringSubmatchIndex(s, n)
}

// ReplaceAll is [regexp.Regexp.ReplaceAll].
func (p *Pattern) ReplaceAll(b, with []byte) []byte { return p.re().ReplaceAll(b, with) }

// ReplaceAllString is [regexp.Regexp.ReplaceAllString].
func (p *Pattern) ReplaceAllString(s, with string) string { return p.re().ReplaceAllString(s, with) }

// ReplaceAllStringFunc is [regexp.Regexp.ReplaceAllStringFunc].
func (p *Pattern) ReplaceAllStringFunc(s string, with func(string) string) string {
	return p.re().ReplaceAllStringFunc(s, with)
}

// Split is [regexp.Regexp.Split].
func (p *Pattern) Split(s string, n int) []string { return p.re().Split(s, n) }
