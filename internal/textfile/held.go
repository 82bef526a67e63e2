package textfile

import (
	"errors"
	"runtime"
	"syscall"
	"time"

	"github.com/fairtable/fairtable/lang"
)

var errHeld = lang.Errorf("it is open in another program, or is read-only; close it there and try again", "文件正被其他程序打开，或是只读的；请先关闭它再重试")

// isHeld reports whether Windows refused to rename a file, or over one, as it does while anybody has it open.
func isHeld(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// outwait tries for about a second, which outlasts a reader or a virus scanner but not a spreadsheet.
func outwait(held func(error) bool, try func() error) error {
	for pause := 2 * time.Millisecond; ; pause *= 2 {
		if err := try(); !held(err) {
			return err
		}
		if pause > time.Second {
			return errHeld
		}
		time.Sleep(pause)
	}
}
