package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"
)

// addOutput adds a report's -o, with any formats beyond the usual three.
func addOutput(command *cobra.Command, more ...string) *choice {
	return addChoice(command, "output", "o", "the report's format", append([]string{"table", "json", "yaml"}, more...)...)
}

// writeReport writes a report as JSON or YAML, or else has table write it, with tabs between columns.
func writeReport[Report any](out io.Writer, format *choice, report Report, table func(io.Writer)) error {
	switch format.value {
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(report)
	case "yaml":
		text, err := yaml.Marshal(report)
		if err == nil {
			_, err = out.Write(text)
		}
		return err
	}
	return writeTable(out, table)
}

// writeTable aligns what table writes, which has tabs between columns.
func writeTable(out io.Writer, table func(io.Writer)) error {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	table(columns)
	return columns.Flush()
}

// tableRow joins cells whose text may be a stranger's, and so may hold tabs or a terminal's escapes.
func tableRow(cells ...string) string {
	for i, cell := range cells {
		if strings.ContainsFunc(cell, unicode.IsControl) {
			cells[i] = strconv.Quote(cell)
		}
	}
	return strings.Join(cells, "\t")
}

// writeSection writes lines under a heading, or nothing if there are none.
func writeSection(out io.Writer, heading string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(out, "\n%s:\n", heading)
	}
	for _, line := range lines {
		fmt.Fprintln(out, " ", line)
	}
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

// writeFile replaces a file in one step, so that a failure leaves the old one whole.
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
