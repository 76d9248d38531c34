// Package webhooks holds the built-in guardrails. Each but podimagespec-mutation is a YAML file, written as a fleet
// writes its own: to add one, copy a short file such as techpreviewnoupgrade-validation.yaml.
package webhooks

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

//go:embed *.yaml
var files embed.FS

const vocabularyFile = "vocabulary.yaml"

var all = sync.OnceValue(func() []guardrail.Guardrail {
	guardrails := []guardrail.Guardrail{podImageMutation}
	names, _ := fs.Glob(files, "*.yaml") // The pattern is valid.
	for _, name := range names {
		if name != vocabularyFile {
			guardrails = append(guardrails, decode[guardrail.Guardrail](name))
		}
	}
	slices.SortFunc(guardrails, func(a, b guardrail.Guardrail) int { return strings.Compare(a.Name, b.Name) })
	return guardrails
})

// All lists the built-in guardrails by name. Package config validates them, with a fleet's own.
func All() []guardrail.Guardrail { return slices.Clone(all()) }

var vocabulary = sync.OnceValue(func() guardrail.Vocabulary { return decode[guardrail.Vocabulary](vocabularyFile) })

// Vocabulary is what a fleet starts from: the classes of caller, the managed namespaces, and the shared
// parameters and variables.
func Vocabulary() guardrail.Vocabulary {
	words := vocabulary()
	words.Classes = maps.Clone(words.Classes)
	return words
}

// decode panics on a mistake, since the files are part of the program.
func decode[T any](name string) (value T) {
	text, _ := files.ReadFile(name) // The name is that of an embedded file.
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&value); err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	return value
}
