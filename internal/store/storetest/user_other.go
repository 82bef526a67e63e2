//go:build !linux

package storetest

import "os/exec"

func giveAway(string) error { return nil }

func confine(*exec.Cmd) {}
