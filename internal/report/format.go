package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"

	"go.yaml.in/yaml/v2"
)

// Formats are the values of -o that every report takes. The first is the default.
var Formats = []string{"table", "json", "yaml"}

// Write writes a report as JSON or YAML. For any other format it calls table, inside a Table.
func Write[Report any](out io.Writer, format string, report Report, table func(io.Writer)) error {
	switch format {
	case "json":
		return jsonEncoder(out, "").Encode(report)
	case "yaml":
		return writeYAML(out, report)
	}
	return Table(out, table)
}

const indent = "  "

func jsonEncoder(out io.Writer, margin string) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetIndent(margin, indent)
	encoder.SetEscapeHTML(false)
	return encoder
}

// writeYAML goes through JSON for the fields' names. That JSON is not given to a YAML parser, which would refuse
// characters that JSON allows, such as U+007F.
func writeYAML[Report any](to io.Writer, report Report) error {
	text, err := json.Marshal(report)
	if err != nil {
		return err
	}
	var document any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&document); err != nil {
		return err
	}
	fields, _ := document.(map[string]any)
	if len(fields) == 0 {
		return encodeYAML(to, document)
	}
	// Lists go an entry at a time, since the library needs a hundred times the size of what it is given.
	out := bufio.NewWriter(to)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		parts := []any{map[string]any{key: fields[key]}}
		if entries, _ := fields[key].([]any); len(entries) > 0 {
			parts = parts[:0]
			for i := range entries {
				parts = append(parts, entries[i:i+1])
			}
			_, _ = out.WriteString(key + ":\n") // Flush reports it.
		}
		for _, part := range parts {
			if err := encodeYAML(out, part); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

func encodeYAML(out io.Writer, value any) error {
	text, err := yaml.Marshal(value)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}
