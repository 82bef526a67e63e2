package shape

import (
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
)

// McReplayRenamed starts the names that McReplay gives to the keys it erases.
const McReplayRenamed = "_field_"

var lettersOnly = lazy.Regexp(`^[A-Za-z_]{1,64}$`)

// McReplayKeeps reports whether a key is itself in a McReplay bundle. Of any
// other, such a bundle cannot say whether it was there.
func McReplayKeeps(key string) bool {
	return lettersOnly.MatchString(key) && !strings.HasPrefix(key, McReplayRenamed)
}
