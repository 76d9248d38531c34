package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/input"
)

// MaxFileBytes bounds guardbee.yaml and each guardrail file.
const MaxFileBytes = 4 << 20

// source is a YAML document, kept in order to say where a mistake is.
type source struct {
	file string
	root *yaml.Node
}

// readFile stops one byte past the limit, which decodeAll reports.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(input.Text(file), MaxFileBytes+1))
}

// decodeAll strictly decodes each document that is not empty, once expect has passed its header.
func decodeAll[T any](file string, text []byte, expect func(header) error) ([]T, []source, error) {
	if len(text) > MaxFileBytes {
		return nil, nil, fmt.Errorf("%s: larger than the limit of %d MiB", file, MaxFileBytes>>20)
	}
	// Only a decoder refuses unknown keys, and only nodes know their lines, so the text is read twice.
	values, nodes := yaml.NewDecoder(bytes.NewReader(text)), yaml.NewDecoder(bytes.NewReader(text))
	values.KnownFields(true)
	limits := shape{file: file}
	var decoded []T
	var sources []source
	for {
		var document yaml.Node
		if err := nodes.Decode(&document); errors.Is(err, io.EOF) {
			return decoded, sources, nil
		} else if err != nil {
			return nil, nil, yamlError(file, err)
		}
		root := document.Content[0]
		if err := limits.check(root, 0, true); err != nil {
			return nil, nil, err
		}
		// A file of another kind or version gets one message, not one for each of its keys.
		if head := (header{}); root.Kind == yaml.MappingNode && root.Decode(&head) == nil {
			if err := expect(head); err != nil {
				return nil, nil, limits.errorAt(root, "%s", err)
			}
		}
		var value T
		if err := values.Decode(&value); err != nil {
			return nil, nil, yamlError(file, err)
		}
		if !isNull(root) {
			decoded, sources = append(decoded, value), append(sources, source{file, root})
		}
	}
}

// header is what tells one kind of file from another.
type header struct {
	APIVersion string    `yaml:"apiVersion"`
	Kind       string    `yaml:"kind"`
	Checks     yaml.Node `yaml:"checks"`
}

func (h header) ofConfiguration() error {
	switch {
	case h.Kind == "" && !h.Checks.IsZero():
		return fmt.Errorf("this is a guardrail, not a configuration; list it under guardrailFiles in a file with apiVersion: %s and kind: %s", APIVersion, Kind)
	case h.APIVersion != APIVersion || h.Kind != Kind:
		return fmt.Errorf("expected apiVersion: %s and kind: %s, found %q and %q", APIVersion, Kind, h.APIVersion, h.Kind)
	}
	return nil
}

func (h header) ofGuardrail() error {
	if h.APIVersion != "" || h.Kind != "" {
		return errors.New("guardrailFiles lists this file, but a guardrail has no apiVersion or kind; it begins with name")
	}
	return nil
}

// explain gives each error its file and line.
func (s source) explain(list field.ErrorList) []error {
	var errs []error
	for _, err := range list {
		errs = append(errs, fmt.Errorf("%s: %w", s.locate(err.Field), err))
	}
	return errs
}

// locate gives the file and the line of a path.
func (s source) locate(path string) string {
	if s.root == nil {
		return s.file
	}
	return s.file + ":" + strconv.Itoa(lineOf(s.root, "."+path))
}

// lineOf follows a path such as .a[0].b[key] for as far as the document has it.
func lineOf(node *yaml.Node, path string) int {
	for i, child := range node.Content {
		steps, value := []string{"[" + strconv.Itoa(i) + "]"}, child
		if node.Kind == yaml.MappingNode {
			if i%2 == 1 {
				continue
			}
			steps, value = []string{"." + child.Value, "[" + child.Value + "]"}, node.Content[i+1]
		}
		for _, step := range steps {
			if rest, found := strings.CutPrefix(path, step); found && rest == "" {
				return child.Line
			} else if found && (rest[0] == '.' || rest[0] == '[') {
				return lineOf(value, rest)
			}
		}
	}
	return node.Line
}
