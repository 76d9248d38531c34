package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// MaxFileBytes bounds guardbee.yaml and each guardrail file.
const MaxFileBytes = 4 << 20

// source is a YAML document, kept in order to say where a mistake is.
type source struct {
	file string
	root *yaml.Node
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	if err == nil && len(text) > MaxFileBytes {
		err = fmt.Errorf("%s: larger than the limit of %d MiB", path, MaxFileBytes>>20)
	}
	return text, err
}

// decodeAll strictly decodes each document that is not empty.
func decodeAll[T any](file string, text []byte) ([]T, []source, error) {
	// Only a decoder refuses unknown keys, and only nodes know their lines, so the text is read twice.
	values, nodes := yaml.NewDecoder(bytes.NewReader(text)), yaml.NewDecoder(bytes.NewReader(text))
	values.KnownFields(true)
	var decoded []T
	var sources []source
	for {
		var document yaml.Node
		if err := nodes.Decode(&document); errors.Is(err, io.EOF) {
			return decoded, sources, nil
		} else if err != nil {
			return nil, nil, yamlError(file, err)
		}
		var value T
		if err := values.Decode(&value); err != nil {
			return nil, nil, yamlError(file, err)
		}
		if root := document.Content[0]; root.ShortTag() != "!!null" {
			if blank := blankEntry(root); blank != nil {
				return nil, nil, fmt.Errorf(`%s:%d: a list has an empty entry; remove it, or write "" for empty text`, file, blank.Line)
			}
			decoded, sources = append(decoded, value), append(sources, source{file, root})
		}
	}
}

// blankEntry finds a null in a list. The decoder would drop it, and a list left empty selects everything.
func blankEntry(node *yaml.Node) *yaml.Node {
	for _, child := range node.Content {
		if node.Kind == yaml.SequenceNode && child.ShortTag() == "!!null" {
			return child
		}
		if blank := blankEntry(child); blank != nil {
			return blank
		}
	}
	return nil
}

var (
	yamlLine   = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)
	unknownKey = regexp.MustCompile(`field (.*) not found in type \w+\.(\w+)`)
	wrongShape = regexp.MustCompile("cannot unmarshal !!(\\w+)( `.*`)? into (\\S+)")
)

// yamlError restates the library's errors as FILE:LINE: CAUSE, without Go's type names.
func yamlError(file string, err error) error {
	messages := []string{err.Error()}
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = typeErr.Errors
	}
	var errs []error
	for _, message := range messages {
		prefix := yamlLine.FindStringSubmatch(message)
		message = unknownKey.ReplaceAllString(message[len(prefix[0]):], `unknown key "$1"`)
		if parts := wrongShape.FindStringSubmatch(message); parts != nil {
			message = fmt.Sprintf("expected %s, found %s%s", shapeOf(parts[3]), shapeOf(parts[1]), parts[2])
		}
		errs = append(errs, fmt.Errorf("%s: %s", strings.TrimSuffix(file+":"+prefix[1], ":"), message))
	}
	return errors.Join(errs...)
}

func shapeOf(kind string) string {
	switch {
	case kind == "seq" || strings.HasPrefix(kind, "[]"):
		return "a list"
	case kind == "bool":
		return "true or false"
	case strings.HasPrefix(kind, "int") || kind == "float":
		return "a number"
	case textType.MatchString(kind):
		return "text"
	}
	return "a mapping"
}

var textType = regexp.MustCompile(`^str|\.(CEL|Mode|Version|Topology|Expectation|Operation|\w+Operator|\w+Type)$`)

// explain gives each error its file and line.
func (s source) explain(list field.ErrorList) error {
	var errs []error
	for _, err := range list {
		place := s.file
		if s.root != nil {
			place += ":" + strconv.Itoa(lineOf(s.root, "."+err.Field))
		}
		errs = append(errs, fmt.Errorf("%s: %w", place, err))
	}
	return errors.Join(errs...)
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
