// Command meter runs a command, and adds a line to its standard error: its CPU time
// in nanoseconds and its peak memory in bytes. A child starts from its parent's peak,
// so a benchmark that holds large inputs cannot ask for this itself.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		panic(err)
	}
	state := cmd.ProcessState
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	fmt.Fprintf(os.Stderr, "\n%d %d", state.UserTime()+state.SystemTime(), peak)
	os.Exit(state.ExitCode())
}
