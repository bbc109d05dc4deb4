package acceptance

import (
	"os"
	"os/exec"
)

func inOwnGroup(*exec.Cmd) {}

func killGroup(leader *os.Process) error { return leader.Kill() }
