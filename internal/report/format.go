package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"sigs.k8s.io/yaml"
)

// Formats are the values of -o that every report takes. The first is the default.
var Formats = []string{"table", "json", "yaml"}

// Write writes a report as JSON or YAML. For any other format it calls table, inside a Table.
func Write[Report any](out io.Writer, format string, report Report, table func(io.Writer)) error {
	switch format {
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(report)
	case "yaml":
		return writeYAML(out, report)
	}
	return Table(out, table)
}

// writeYAML converts the entries of a report's lists one at a time. The library needs a hundred times the size of
// what it converts at once.
func writeYAML[Report any](out io.Writer, report Report) error {
	text, err := json.Marshal(report)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	write := func(text []byte) {
		converted, conversionErr := yaml.JSONToYAML(text)
		err = cmp.Or(err, conversionErr)
		_, _ = buffered.Write(converted) // Flush reports it.
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(text, &fields) != nil || len(fields) == 0 {
		write(text)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		var entries []json.RawMessage
		if json.Unmarshal(fields[key], &entries) != nil || len(entries) == 0 {
			write(fmt.Appendf(nil, "{%q: %s}", key, fields[key]))
			continue
		}
		fmt.Fprintf(buffered, "%s:\n", key)
		for _, entry := range entries {
			write(fmt.Appendf(nil, "[%s]", entry))
		}
	}
	return cmp.Or(err, buffered.Flush())
}
