package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// CPU is the processor time that the server has used so far, where Linux tells it.
func (s *Server) CPU() (used time.Duration, known bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.cmd.Process.Pid))
	if err != nil {
		return 0, false
	}
	const user, system, tick = 11, 12, 10 * time.Millisecond // counted from after the program's name
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	for _, field := range []int{user, system} {
		ticks, _ := strconv.Atoi(fields[field])
		used += time.Duration(ticks) * tick
	}
	return used, true
}
