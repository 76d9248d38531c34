package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/report"
)

// addOutput adds a report's -o flag, with any formats beyond the usual three.
func addOutput(command *cobra.Command, more ...string) *choice {
	return addChoice(command, "output", "o", "the report's format", slices.Concat(report.Formats, more)...)
}

// writeReport writes a report in the format that -o chose.
func writeReport[Report any](out io.Writer, format *choice, value Report, table func(io.Writer)) error {
	return report.Write(out, format.value, value, table)
}

// addOut adds --out, and returns what writes the result there, or to standard output.
func addOut(command *cobra.Command) func(content []byte) error {
	path := command.Flags().String("out", "", "write to this `FILE` instead of standard output")
	return func(content []byte) error {
		if *path == "" || *path == "-" {
			_, err := command.OutOrStdout().Write(content)
			return err
		}
		return writeFile(*path, content)
	}
}

// writeFile replaces a file in one step, so that a failure leaves the old one intact.
func writeFile(path string, content []byte) error {
	write := func() error { return renameio.WriteFile(path, content, 0o644) }
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		// Renaming would replace a link or a device, such as /dev/stdout, and not write to it.
		write = func() error { return os.WriteFile(path, content, 0o644) }
	}
	if err := write(); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
