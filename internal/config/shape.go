package config

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
)

// What a file may hold once its aliases are expanded. The decoder's time grows with the square of a
// mapping's keys.
const (
	maxExpandedBytes = 4 * MaxFileBytes
	maxNesting       = 100
	maxKeys          = 1000
	bytesPerNode     = 16
)

// narrowing are the keys whose absence makes a rule or an exemption wider. Left with no value, they
// would do so unnoticed.
var narrowing = []string{"when", "until", "protects", "offenders", "keeps", "changes", "expression", "names", "namespaces", "operations", "rules", "clusters", "selector"}

// freeForm are the keys under which the keys are not the model's.
var freeForm = []string{"object", "oldObject", "patch", "namespaceLabels", "matchLabels", "params"}

// shape refuses, before a file is decoded, what the decoder would misread or labour over.
type shape struct {
	file  string
	spent int
}

func (s *shape) errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", s.file, node.Line, fmt.Sprintf(format, args...))
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func (s *shape) check(node *yaml.Node, depth int, inModel bool) error {
	target := resolved(node)
	switch s.spent += bytesPerNode + len(target.Value); {
	case s.spent > maxExpandedBytes:
		return s.errorAt(node, "with its aliases expanded, the file is over the limit of %d MiB", maxExpandedBytes>>20)
	case depth > maxNesting:
		return s.errorAt(node, "nested more than %d deep, or an alias refers to itself", maxNesting)
	case target.Kind == yaml.MappingNode:
		return s.checkMapping(target, depth, inModel)
	}
	for _, entry := range target.Content {
		if isNull(entry) {
			// The decoder would drop it, and a list left empty selects everything.
			return s.errorAt(entry, `a list has an empty entry; remove it, or write "" for empty text`)
		}
		if err := s.check(entry, depth+1, inModel); err != nil {
			return err
		}
	}
	return nil
}

func (s *shape) checkMapping(mapping *yaml.Node, depth int, inModel bool) error {
	if len(mapping.Content) > 2*maxKeys {
		return s.errorAt(mapping, "a mapping has more than %d keys", maxKeys)
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := resolved(pair[0]), resolved(pair[1])
		s.spent += len(key.Value)
		empty := isNull(value) || value.Kind != yaml.MappingNode && len(value.Content) == 0 && value.Value == ""
		switch {
		case key.Kind != yaml.ScalarNode || isNull(key):
			return s.errorAt(pair[0], "a key must be text")
		case lines[key.Value] > 0:
			return s.errorAt(pair[0], "duplicate key %q: it is also on line %d", key.Value, lines[key.Value])
		case empty && inModel && depth > 0 && slices.Contains(narrowing, key.Value):
			return s.errorAt(pair[0], "%s is empty, which would set no limit at all; give it a value, or remove it", key.Value)
		}
		lines[key.Value] = pair[0].Line
		if err := s.check(pair[1], depth+1, inModel && !slices.Contains(freeForm, key.Value)); err != nil {
			return err
		}
	}
	return nil
}
