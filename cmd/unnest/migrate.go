package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/unnest/terraform-provider-unnest/internal/migrate"
)

func migrateCommand() *cobra.Command {
	var options migrate.Options
	var out string
	command := &cobra.Command{
		Use:   "migrate [STATE]",
		Short: "Write the configuration that takes over nested replicas, with nothing recreated",
		Long: fmt.Sprintf(`Reads a state file of version 4, or the output of "terraform show -json", from STATE or from
standard input. It writes resource and import blocks, and says on standard error what to do
with them. It edits no state, calls no API and prints no secret. The input may be up to %d MiB.`, migrate.MaxInputBytes>>20),
		Example: "  terraform state pull | unnest migrate --out unnest.tf",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			input := command.InOrStdin()
			if len(args) == 1 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				input = file
			}
			result, err := migrate.Run(input, options)
			if err != nil {
				return err
			}
			if out == "" || out == "-" {
				_, err = command.OutOrStdout().Write(result.HCL)
			} else {
				err = writeNew(out, result.HCL)
			}
			if err == nil {
				command.PrintErr(result.Steps)
			}
			return err
		},
	}
	command.Flags().BoolVar(&options.TakeParents, "take-parents", false, "also take over the parents, which otherwise stay with their provider")
	command.Flags().StringVar(&out, "out", "", "write the blocks to this file, which must be new (default: standard output)")
	return command
}

// writeNew never replaces a file, which could be the user's configuration or the state itself.
func writeNew(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644) //nolint:gosec // configuration, with no secret
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and --out replaces no file; remove it or choose another name", path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
