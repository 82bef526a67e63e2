// Package testtool decides what a test does without an outside tool that it needs.
package testtool

import (
	"os"
	"testing"
)

// Missing skips the test, so that the tests pass with Go alone. Under
// FAIRTABLE_REQUIRE_TOOLS it fails the test instead, so that CI leaves none out.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("FAIRTABLE_REQUIRE_TOOLS") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}
