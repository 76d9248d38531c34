package input

import (
	"bytes"
	"encoding/json"
	"slices"

	"sigs.k8s.io/yaml"
)

// entry is where an entry of a YAML list begins: after so many lines and bytes.
type entry struct{ line, offset int }

// blockList finds the entries of a list in YAML's block style, under a key at the top level, and the offset after them.
func blockList(source []byte, key string) (entries []entry, end int) {
	number, inside, indent := 0, false, -1
	for line := range bytes.Lines(source) {
		content := bytes.TrimLeft(line, " ")
		depth := len(line) - len(content)
		switch content = bytes.TrimSpace(content); {
		case !inside:
			inside = bytes.HasPrefix(line, []byte(key+":"))
		case len(content) == 0 || content[0] == '#':
		case content[0] == '-' && (indent < 0 || depth == indent):
			entries, indent = append(entries, entry{number, end}), depth
		case depth == 0:
			return entries, end
		}
		number, end = number+1, end+len(line)
	}
	return entries, end
}

// longList is the size from which a List is converted in parts, in bytes.
const longList = 256 << 10

// itemByItem converts a List as kubectl prints it, since the library needs fifty times the size of what it converts
// at once. It gives nil for any other document, or if a part does not stand alone.
func itemByItem(document []byte) []byte {
	entries, end := blockList(document, "items")
	if len(entries) == 0 || hasName(document[end:], '*') {
		return nil
	}
	others := fieldsOf(document[:entries[0].offset], document[end:])
	if string(others["items"]) != "null" || len(others) == 1 {
		return nil
	}
	list := append(make([]byte, 0, len(document)), `{"items":[`...)
	entries = append(entries, entry{offset: end})
	for i := range len(entries) - 1 {
		fields := fieldsOf([]byte("items:\n"), document[entries[i].offset:entries[i+1].offset])
		items := fields["items"]
		if len(fields) != 1 || !bytes.HasPrefix(items, []byte("[")) {
			return nil
		}
		list = append(append(list, items[1:len(items)-1]...), ',')
	}
	delete(others, "items")
	text, _ := json.Marshal(others) // It has just been decoded.
	return append(append(list[:len(list)-1], "],"...), text[1:]...)
}

// fieldsOf is nil unless the parts make a YAML mapping with no key twice.
func fieldsOf(parts ...[]byte) (fields map[string]json.RawMessage) {
	if text, err := yaml.YAMLToJSONStrict(slices.Concat(parts...)); err != nil || json.Unmarshal(text, &fields) != nil {
		return nil
	}
	return fields
}
