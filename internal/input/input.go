// Package input reads Kubernetes objects from files as people and tools save them.
package input

import (
	"io"
	"os"

	"github.com/bytedance/sonic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
