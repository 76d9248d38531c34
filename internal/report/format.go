package report

import (
	"encoding/json"
	"io"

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
		text, err := yaml.Marshal(report)
		if err == nil {
			_, err = out.Write(text)
		}
		return err
	}
	return Table(out, table)
}
