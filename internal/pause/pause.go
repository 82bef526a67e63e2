// Package pause waits no longer than a context lasts, and reads how long a server asks for.
package pause

import (
	"context"
	"time"
)

// For waits for d, and reports whether it passed before ctx ended.
func For(ctx context.Context, d time.Duration) (passed bool) {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
