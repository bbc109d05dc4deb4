//go:build unix

package acceptance

import (
	"os"
	"os/exec"
	"syscall"
)

// inOwnGroup lets killGroup reach the providers that Terraform starts, and nothing else.
func inOwnGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }
