// Package input reads Kubernetes objects from files as people and tools save them.
package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/bytedance/sonic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// JSON is the codec for Kubernetes objects in bulk. Like Kubernetes, it keeps integers as integers and
// sorts keys. With encoding/json, converting manifests to and from maps takes longer than judging them.
var JSON = sonic.Config{UseInt64: true, SortMapKeys: true, CaseSensitive: true, ValidateString: true}.Froze()

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Open opens a file, or stdin for the path "-".
func Open(path string, stdin io.Reader) (io.ReadCloser, error) {
	if path == Stdin {
		return io.NopCloser(stdin), nil
	}
	return os.Open(path)
}

// Name is what messages call a path.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// Text decodes UTF-8 or UTF-16 by its byte-order mark, and passes anything else through.
func Text(from io.Reader) io.Reader {
	return transform.NewReader(from, unicode.BOMOverride(transform.Nop))
}

// Object is one object of a file, as JSON.
type Object struct {
	// Place names the file, the document and, in a List, the item.
	Place            string
	APIVersion, Kind string
	JSON             json.RawMessage
}

// Each visits the objects in a YAML or JSON file of at most limit bytes. It skips empty documents
// and opens Lists. An error, from visit too, is returned with its place.
func Each(path string, stdin io.Reader, limit int64, visit func(Object) error) error {
	file, err := Open(path, stdin)
	if err != nil {
		return err
	}
	defer file.Close()
	bounded := &io.LimitedReader{R: file, N: limit + 1}
	text, err := io.ReadAll(Text(bounded))
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", Name(path), err)
	}
	if bounded.N == 0 {
		return fmt.Errorf("%s: larger than the limit of %d MiB", Name(path), limit>>20)
	}
	if line, cause := lostContent(text); cause != "" {
		return fmt.Errorf("%s:%d: %s", Name(path), line, cause)
	}
	decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(text), 4096)
	for document := 1; ; document++ {
		object := Object{Place: fmt.Sprintf("%s: document %d", Name(path), document)}
		switch err := decoder.Decode(&object.JSON); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", object.Place, err)
		case len(object.JSON) == 0 || bytes.Equal(object.JSON, []byte("null")):
			continue
		}
		if err := unpack(object, 0, visit); err != nil {
			return err
		}
	}
}

// lostContent finds the first line at which Kubernetes' decoder would lose an object with no error.
func lostContent(text []byte) (number int, cause string) {
	var hasKind, ended bool
	for line := range bytes.Lines(text) {
		number++
		switch line = bytes.TrimRight(line, " \t\r\n"); {
		case bytes.Contains(line, []byte("\r---")):
			return number, "lines end in a bare carriage return; save the file with LF or CRLF"
		case bytes.HasPrefix(line, []byte("---")):
			hasKind, ended = false, false
		case string(line) == "...":
			ended = true
		case ended && len(line) > 0 && !bytes.HasPrefix(bytes.TrimSpace(line), []byte("#")):
			return number, "content after the end of a document; put --- before it"
		case bytes.HasPrefix(line, []byte("kind:")):
			if hasKind {
				return number, "a second kind in one document; put --- between objects"
			}
			hasKind = true
		}
	}
	return 0, ""
}

const maxListNesting = 8

func unpack(object Object, depth int, visit func(Object) error) error {
	var head *struct {
		APIVersion string                 `json:"apiVersion"`
		Kind       string                 `json:"kind"`
		Items      sonic.NoCopyRawMessage `json:"items"`
	}
	switch err := JSON.Unmarshal(object.JSON, &head); {
	case err != nil:
		return fmt.Errorf("%s: not a Kubernetes object: expected a mapping with an apiVersion and a kind", object.Place)
	case head == nil:
		return fmt.Errorf("%s: the item is empty", object.Place)
	case head.Kind != "":
		object.APIVersion, object.Kind = head.APIVersion, head.Kind
	}
	if object.APIVersion == "" || object.Kind == "" {
		return fmt.Errorf("%s: not a Kubernetes object: it lacks an apiVersion or a kind", object.Place)
	}
	itemKind, isList := strings.CutSuffix(object.Kind, "List")
	if !isList || head.Items == nil && itemKind != "" {
		if err := visit(object); err != nil {
			return fmt.Errorf("%s: %w", object.Place, err)
		}
		return nil
	}
	var items []json.RawMessage
	if depth == maxListNesting || head.Items != nil && JSON.Unmarshal(head.Items, &items) != nil {
		return fmt.Errorf("%s: items must be a list, and Lists may nest at most %d deep", object.Place, maxListNesting)
	}
	for i, item := range items {
		// The API server leaves the kind out of the items of a typed list.
		if err := unpack(Object{fmt.Sprintf("%s, item %d", object.Place, i+1), object.APIVersion, itemKind, item}, depth+1, visit); err != nil {
			return err
		}
	}
	return nil
}
