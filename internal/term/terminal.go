package term

import (
	"os"

	tty "golang.org/x/term"
)

// IsTerminal reports whether a stream is a terminal, and not a file or a pipe.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && tty.IsTerminal(int(f.Fd()))
}

// CanRedraw reports whether a stream is a terminal whose cursor can be moved.
// Nothing is ever coloured, so NO_COLOR has nothing to turn off.
func CanRedraw(stream any) bool {
	return IsTerminal(stream) && os.Getenv("TERM") != "dumb" && enableEscapes(stream.(*os.File))
}
