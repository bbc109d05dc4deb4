package acceptance

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Process is a Terraform command that is running.
type Process struct {
	t       testing.TB
	command *exec.Cmd
	output  *bytes.Buffer
}

// Start begins a command and does not wait for it.
func (w *Workspace) Start(args ...string) *Process {
	w.t.Helper()
	return w.StartProgram(TerraformPath(w.t), args...)
}

// StartProgram is Start for another program than Terraform.
func (w *Workspace) StartProgram(program string, args ...string) *Process {
	w.t.Helper()
	// The test's own context has ended by the time that a clean-up destroys.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(w.t.Context()), w.patience)
	w.t.Cleanup(cancel)
	p := &Process{t: w.t, command: exec.CommandContext(ctx, program, args...), output: &bytes.Buffer{}}
	p.command.Dir, p.command.Env, p.command.Stdout, p.command.Stderr = w.Dir, w.env, p.output, p.output
	p.command.Cancel, p.command.WaitDelay = func() error { return killGroup(p.command.Process) }, time.Second
	inOwnGroup(p.command)
	check(w.t, p.command.Start())
	return p
}

// PID is the command's process ID.
func (p *Process) PID() int { return p.command.Process.Pid }

// Interrupt is Ctrl-C, which does nothing to a command that has ended.
func (p *Process) Interrupt() *Process {
	if err := p.command.Process.Signal(os.Interrupt); !errors.Is(err, os.ErrProcessDone) {
		check(p.t, err)
	}
	return p
}

// Kill ends Terraform and its providers with SIGKILL.
func (p *Process) Kill() *Process {
	check(p.t, killGroup(p.command.Process))
	return p
}

// Wait returns the outcome, whatever it is.
func (p *Process) Wait() *Result {
	_ = p.command.Wait() // the exit code says it all
	return newResult(p.t, append([]string{filepath.Base(p.command.Path)}, p.command.Args[1:]...), p.command.ProcessState.ExitCode(), p.output.String())
}
