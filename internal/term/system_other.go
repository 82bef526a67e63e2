//go:build !windows

package term

import "os"

// SystemLocale is the user's language, such as zh-CN, on a system that has it in no variable.
func SystemLocale() string { return "" }

func enableEscapes(*os.File) bool { return true }
