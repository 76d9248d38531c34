package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// text is the Containerfile from which a container engine builds the same image.
func (d definition) text() string {
	var out strings.Builder
	line := func(instruction string, words ...string) {
		if arguments := strings.Join(words, " "); arguments != "" {
			fmt.Fprintln(&out, instruction, arguments)
		}
	}
	command := func(instruction string, words []string) {
		if list, _ := json.Marshal(words); words != nil {
			line(instruction, string(list))
		}
	}
	fmt.Fprintf(&out, "# Code generated from hack/image/definitions.go. DO NOT EDIT.\n# %s\n%s", d.summary, d.prelude)
	if d.onOPM {
		line("FROM", "$OPM")
	} else {
		line("FROM", "scratch")
	}
	line("ARG", "VERSION=v0.0.0-dev")
	line("ARG", "REVISION")
	labels := d.allLabels("$VERSION", "$REVISION")
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		line("LABEL", fmt.Sprintf("%s=%q", key, labels[key]))
	}
	for _, c := range d.copies {
		if c.make != nil {
			line("COPY --from=build", c.from, c.into)
		} else {
			line("COPY", c.from, c.into)
		}
	}
	command("RUN", d.check)
	line("ENV", d.env...)
	line("USER", d.user)
	line("EXPOSE", d.ports...)
	command("ENTRYPOINT", d.entrypoint)
	command("CMD", d.command)
	return out.String()
}
