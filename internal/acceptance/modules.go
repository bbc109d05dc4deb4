package acceptance

import (
	"os"
	"path/filepath"
)

// ModulePath is the directory of one of the project's modules.
func ModulePath(name string) string { return filepath.Join(Root(), "modules", name) }

// WithModules puts the project's modules at ./modules, and installs those that the configuration calls.
func (w *Workspace) WithModules() *Workspace {
	check(w.t, os.Symlink(ModulePath(""), filepath.Join(w.Dir, "modules")))
	return w.GetModules()
}

// TestModule runs a module's own terraform test files, in a copy of it.
func (c *Cloud) TestModule(name string) {
	c.t.Helper()
	c.Azure.AddGroup("example")
	w := c.Workspace()
	w.Dir = filepath.Join(c.t.TempDir(), name)
	check(c.t, os.CopyFS(w.Dir, os.DirFS(ModulePath(name))))
	w.Run("test", "-no-color").Succeeds().Prints("passed, 0 failed")
	if len(c.Writes()) == 0 {
		c.t.Fatal("the module's tests created nothing")
	}
}
