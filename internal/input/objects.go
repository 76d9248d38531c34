package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/bytedance/sonic"
)

// Object is one object of a file, as JSON.
type Object struct {
	// Place names the file, the document and, in a List, the item.
	Place string
	// Line is where it begins.
	Line             int
	APIVersion, Kind string
	JSON             json.RawMessage
	// source is its text from that line on. It is nil for an item of a List in YAML.
	source []byte
}

// Error is a document, or an item of one, that is no Kubernetes object.
type Error struct {
	Place string
	Line  int
	Err   error
	// Foreign is true if it does not seem meant as one.
	Foreign bool
}

func (e *Error) Error() string { return e.Place + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Each visits the objects that All gives, up to the first error. One from visit is returned with its place.
func Each(path string, stdin io.Reader, limit int64, visit func(Object) error) error {
	for object, err := range All(path, stdin, limit) {
		if err != nil {
			return err
		}
		if err := visit(object); err != nil {
			return fmt.Errorf("%s: %w", object.Place, err)
		}
	}
	return nil
}

// All yields the objects in a YAML or JSON file of at most limit bytes. It skips empty documents and opens
// Lists. For a bad document it yields an *Error, and goes on.
func All(path string, stdin io.Reader, limit int64) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		text, err := readAll(path, stdin, limit)
		if err != nil {
			yield(Object{}, err)
			return
		}
		for object, err := range documents(Name(path), text) {
			if err != nil && !yield(object, err) || err == nil && !unpack(object, 0, yield) {
				return
			}
		}
	}
}

func readAll(path string, stdin io.Reader, limit int64) ([]byte, error) {
	file, err := Open(path, stdin)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	bounded := &io.LimitedReader{R: file, N: limit + 1}
	text, err := io.ReadAll(Text(bounded))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", Name(path), err)
	}
	if bounded.N == 0 {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", Name(path), limit>>20)
	}
	return text, nil
}

const maxListNesting = 8

// unpack yields an object, or the items of a List. It reports whether to go on.
func unpack(object Object, depth int, yield func(Object, error) bool) bool {
	fail := func(cause string) bool {
		return yield(Object{}, &Error{object.Place, object.Line, errors.New(cause), depth == 0 && isForeign(object.JSON)})
	}
	var head *struct {
		APIVersion string                 `json:"apiVersion"`
		Kind       string                 `json:"kind"`
		Items      sonic.NoCopyRawMessage `json:"items"`
	}
	switch err := JSON.Unmarshal(object.JSON, &head); {
	case err != nil:
		return fail("not a Kubernetes object: expected a mapping with an apiVersion and a kind")
	case head == nil:
		return fail("the item is empty")
	case head.Kind != "":
		object.APIVersion, object.Kind = head.APIVersion, head.Kind
	}
	if object.APIVersion == "" || object.Kind == "" {
		return fail("not a Kubernetes object: it lacks an apiVersion or a kind")
	}
	itemKind, isList := strings.CutSuffix(object.Kind, "List")
	if !isList || head.Items == nil && itemKind != "" {
		return yield(object, nil)
	}
	var items []json.RawMessage
	if depth == maxListNesting || head.Items != nil && JSON.Unmarshal(head.Items, &items) != nil {
		return yield(Object{}, &Error{Place: object.Place, Line: object.Line, Err: fmt.Errorf("items must be a list, and Lists may nest at most %d deep", maxListNesting)})
	}
	for _, item := range object.parts("items", items) {
		// The API server leaves the kind out of the items of a typed list.
		if item.APIVersion, item.Kind = object.APIVersion, itemKind; !unpack(item, depth+1, yield) {
			return false
		}
	}
	return true
}

// isForeign reports whether a document has at most one of the keys of a manifest.
func isForeign(document []byte) bool {
	var keys map[string]sonic.NoCopyRawMessage
	if JSON.Unmarshal(document, &keys) != nil || keys["apiVersion"] == nil && keys["kind"] == nil {
		return true
	}
	found := 0
	for _, key := range []string{"apiVersion", "kind", "metadata", "spec", "items"} {
		if keys[key] != nil {
			found++
		}
	}
	return found < 2
}

// parts gives each entry of the list under one of the object's keys its place and its line.
func (o Object) parts(key string, entries []json.RawMessage) []Object {
	parts := make([]Object, len(entries))
	lines := entryLines(o.source, key)
	rest, line := o.source, o.Line
	isJSON := bytes.Equal(o.source, o.JSON)
	for i, entry := range entries {
		parts[i] = Object{Place: fmt.Sprintf("%s, %s %d", o.Place, strings.TrimSuffix(key, "s"), i+1), Line: o.Line, JSON: entry}
		if len(lines) == len(entries) {
			parts[i].Line += lines[i]
		} else if isJSON {
			var before []byte
			before, rest, _ = bytes.Cut(rest, entry)
			parts[i].Line, parts[i].source = line+bytes.Count(before, newline), entry
			line = parts[i].Line + bytes.Count(entry, newline)
		}
	}
	return parts
}

var newline = []byte("\n")

// entryLines counts the lines before each entry of a list in YAML's block style, under a key at the top level.
func entryLines(source []byte, key string) (lines []int) {
	number, inside, indent := -1, false, -1
	for line := range bytes.Lines(source) {
		number++
		content := bytes.TrimLeft(line, " ")
		depth := len(line) - len(content)
		switch content = bytes.TrimSpace(content); {
		case !inside:
			inside = bytes.HasPrefix(line, []byte(key+":"))
		case len(content) == 0 || content[0] == '#':
		case content[0] == '-' && (indent < 0 || depth == indent):
			lines, indent = append(lines, number), depth
		case depth == 0:
			return lines
		}
	}
	return lines
}
