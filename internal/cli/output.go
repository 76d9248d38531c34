package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"
	"golang.org/x/term"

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
func writeFile(path string, content []byte) (err error) {
	if file, replaceable := followLinks(path); replaceable {
		err = renameio.WriteFile(file, content, 0o644)
	} else {
		err = os.WriteFile(path, content, 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// maxLinks is the kernel's limit.
const maxLinks = 40

// followLinks finds the file that a path leads to, which need not exist yet. A device, a pipe or an open descriptor,
// such as /dev/stdout, cannot be replaced by renaming.
func followLinks(path string) (file string, replaceable bool) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil || folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") {
			break
		}
		file = filepath.Join(folder, name)
		if path, err = os.Readlink(file); err != nil {
			info, err := os.Stat(file)
			return file, err != nil || info.Mode().IsRegular()
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return file, false
}

// isTerminal reports whether a command's input or output is a terminal.
func isTerminal[Stream any](stream Stream) bool {
	file, isFile := any(stream).(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
