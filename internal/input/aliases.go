package input

import (
	"bytes"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// A file's aliases may add this many times what has been read of it, and this many bytes on top.
const (
	aliasFactor = 10
	aliasSlack  = 1 << 20
)

// aliasBudget bounds what a file's YAML aliases expand to. The library counts their nodes, but not their bytes.
type aliasBudget struct{ left int }

// spend refuses a document whose aliases would add more than is left.
func (b *aliasBudget) spend(document []byte) error {
	if !hasName(document, '&') || !hasName(document, '*') {
		return nil
	}
	var root yaml.Node
	if err := yaml.Unmarshal(document, &root); err != nil {
		return err
	}
	added, anchored := 0, map[*yaml.Node]int{}
	var measure func(node *yaml.Node) int
	measure = func(node *yaml.Node) int {
		if node.Kind == yaml.AliasNode {
			// An anchor comes before its aliases, so it has been measured. The library refuses one that holds itself.
			added = min(added+anchored[node.Alias], b.left+1)
			return anchored[node.Alias]
		}
		size := len(node.Value) + len(`"": `)
		for _, child := range node.Content {
			size = min(size+measure(child), b.left+1)
		}
		if node.Anchor != "" {
			anchored[node] = size
		}
		return size
	}
	if measure(&root); added > b.left {
		return fmt.Errorf("its aliases expand to over %d times the size of the file, which is the limit", aliasFactor)
	}
	b.left -= added
	return nil
}

// hasName reports whether a sign stands anywhere before a character of an anchor's name.
func hasName(text []byte, sign byte) bool {
	for {
		at := bytes.IndexByte(text, sign)
		if at < 0 || at+1 == len(text) {
			return false
		}
		text = text[at+1:]
		if c := text[0]; c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' {
			return true
		}
	}
}
