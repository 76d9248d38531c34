package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"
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
// Lists. For a bad document it yields an *Error, and goes on. It holds one document in memory at a time.
func All(path string, stdin io.Reader, limit int64) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		file, err := Open(path, stdin)
		if err != nil {
			yield(Object{}, err)
			return
		}
		defer file.Close()
		tooLarge := fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
		if info, err := os.Stat(path); path != Stdin && err == nil && info.Size() > limit {
			yield(Object{}, fmt.Errorf("cannot read %s: %w", path, tooLarge))
			return
		}
		for object, err := range documents(Name(path), Text(&bounded{file, limit, tooLarge})) {
			if err != nil && !yield(object, err) || err == nil && !unpack(object, 0, yield) {
				return
			}
		}
	}
}

// bounded fails once it has read more than is left.
type bounded struct {
	io.Reader
	left    int64
	failure error
}

func (b *bounded) Read(into []byte) (int, error) {
	n, err := b.Reader.Read(into)
	if b.left -= int64(n); b.left < 0 {
		return 0, b.failure
	}
	return n, err
}

// part is JSON inside a document, whose text nothing changes. Unlike a json.RawMessage, it is not a copy.
type part []byte

func (p *part) UnmarshalJSON(text []byte) error {
	*p = slices.Clip(text)
	return nil
}

const maxListNesting = 8

// unpack yields an object, or the items of a List. It reports whether to go on.
func unpack(object Object, depth int, yield func(Object, error) bool) bool {
	fail := func(cause string) bool {
		return yield(Object{}, &Error{object.Place, object.Line, errors.New(cause), depth == 0 && isForeign(object.JSON)})
	}
	var head *struct {
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Items      part   `json:"items"`
	}
	switch err := kjson.UnmarshalCaseSensitivePreserveInts(object.JSON, &head); {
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
	var items []part
	if depth == maxListNesting || head.Items != nil && json.Unmarshal(head.Items, &items) != nil {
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
	var keys map[string]json.RawMessage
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
func (o Object) parts(key string, entries []part) []Object {
	parts := make([]Object, len(entries))
	inYAML, _ := blockList(o.source, key)
	rest, line := o.source, o.Line
	isJSON := bytes.Equal(o.source, o.JSON)
	for i, entry := range entries {
		parts[i] = Object{Place: fmt.Sprintf("%s, %s %d", o.Place, strings.TrimSuffix(key, "s"), i+1), Line: o.Line, JSON: []byte(entry)}
		if len(inYAML) == len(entries) {
			parts[i].Line += inYAML[i].line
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
