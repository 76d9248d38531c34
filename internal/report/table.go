package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Table aligns the rows that write produces.
func Table(out io.Writer, write func(io.Writer)) error {
	buffered := bufio.NewWriter(out)
	columns := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
	write(columns)
	return cmp.Or(columns.Flush(), buffered.Flush())
}

// Row writes one row of a Table. Each cell goes through Line.
func Row(out io.Writer, cells ...string) {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = Line(cell)
	}
	fmt.Fprintln(out, strings.Join(safe, "\t"))
}

// Section writes rows under a heading, or nothing if there are none.
func Section(out io.Writer, heading string, rows ...[]string) {
	if len(rows) > 0 {
		fmt.Fprintf(out, "\n%s:\n", heading)
	}
	for _, row := range rows {
		fmt.Fprint(out, "  ")
		Row(out, row...)
	}
}

// List is a Section with one cell in each row.
func List(out io.Writer, heading string, lines []string) {
	rows := make([][]string, len(lines))
	for i := range lines {
		rows[i] = lines[i : i+1]
	}
	Section(out, heading, rows...)
}

// Entry writes text after a short label. Unlike a Table's rows, entries need no buffering.
func Entry(out io.Writer, label, text string) { fmt.Fprintf(out, "%-9s %s\n", label, Line(text)) }
