// Package lazyjson presents JSON text as CEL values, and reads only the parts that are asked for.
// What lies between is skipped by matching brackets, and is not validated. The text is a Go string and
// nothing is reused, so every value stays valid. Strings are copied out of it, so a cache that
// keeps a name does not keep a whole review.
package lazyjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bytedance/sonic/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// Limits on what is read. Text that is skipped does not count.
const (
	MaxDepth  = 256
	MaxValues = 200_000
)

// valuesPerAsking is how many values are read between calls to the Allowance. An ordinary review
// reads fewer, and this many take under a megabyte.
const valuesPerAsking = 2048

// ErrLimit marks a document that is well formed but more than a rule may read.
var ErrLimit = errors.New("over a limit")

// Allowance bounds the total time and memory of many concurrent readers.
type Allowance interface {
	// Continue may wait, and returns an error to end the work. Heavy means that the work needs a lot of memory.
	Continue(heavy bool) error
}

// Document is one JSON text. It is not safe for concurrent use.
type Document struct {
	// Allowance may be nil.
	Allowance Allowance

	text   string
	values int
	err    error
}

// New reads nothing yet.
func New(text string) *Document { return &Document{text: text} }

// Root reads the start of the document's value.
func (d *Document) Root() ref.Val {
	value, _ := d.read(d.skipSpace(0), 0)
	return value
}

// Err is the first fault met so far. CEL can swallow errors, so check this after evaluating.
func (d *Document) Err() error { return d.err }

// CheckEnd records a fault if more than white space follows the root object.
func (d *Document) CheckEnd(root *Object) {
	if end := d.skipSpace(root.extent()); end < len(d.text) {
		d.syntaxError(end, "text after the end of the value")
	}
}

func (d *Document) fail(err error) ref.Val {
	if d.err == nil {
		d.err = err
	}
	return types.WrapErr(d.err)
}

func (d *Document) syntaxError(at int, what string) ref.Val {
	if at >= len(d.text) {
		what = "the text ends too soon"
	}
	return d.fail(fmt.Errorf("invalid JSON at byte %d: %s", at, what))
}

// spend counts a value, and reports whether it may be read. After a fault, none may.
func (d *Document) spend() bool {
	d.values++
	switch {
	case d.err != nil:
	case d.values > MaxValues:
		d.fail(fmt.Errorf("%w: more than %d JSON values would have to be read", ErrLimit, MaxValues))
	case d.values%valuesPerAsking == 0 && d.Allowance != nil:
		d.err = d.Allowance.Continue(true)
	}
	return d.err == nil
}

// peek is 0 past the end.
func (d *Document) peek(at int) byte {
	if at < len(d.text) {
		return d.text[at]
	}
	return 0
}

func (d *Document) skipSpace(at int) int {
	for at < len(d.text) && d.text[at] <= ' ' {
		at++
	}
	return at
}

// skip finds the end of the value that starts at a position. After a fault it is the text's end.
func (d *Document) skip(at int) int {
	switch d.peek(at) {
	case '"':
		// Most strings are short and plain, and a call into the library costs more than they do.
		if n := strings.IndexByte(d.text[at+1:], '"'); n >= 0 && d.text[at+n] != '\\' {
			return at + n + 2
		}
	case '{', '[':
	default:
		end := at
		for end < len(d.text) && d.text[end] > ' ' && d.text[end] != ',' && d.text[end] != '}' && d.text[end] != ']' {
			end++
		}
		if end == at {
			d.syntaxError(at, "expected a value")
			return len(d.text)
		}
		return end
	}
	searcher := ast.NewSearcher(d.text[at:])
	searcher.ValidateJSON = false
	if node, err := searcher.GetByPath(); err == nil {
		if raw, err := node.Raw(); err == nil && len(raw) <= len(d.text)-at {
			return at + len(raw)
		}
	}
	d.syntaxError(at, "the value that starts here does not end")
	return len(d.text)
}

// read converts the value at a position. An object is left open, and its end is 0.
func (d *Document) read(at, depth int) (value ref.Val, end int) {
	if depth > MaxDepth {
		return d.fail(fmt.Errorf("%w: JSON would have to be read more than %d levels deep", ErrLimit, MaxDepth)), len(d.text)
	}
	switch d.peek(at) {
	case '{':
		return &Object{document: d, start: at, depth: depth}, 0
	case '[':
		return d.readList(at, depth)
	}
	end = d.skip(at)
	return d.scalar(at, end), end
}

func (d *Document) scalar(at, end int) ref.Val {
	if d.err != nil && at >= end {
		return types.WrapErr(d.err)
	}
	switch raw := d.text[at:end]; {
	case raw[0] == '"':
		return types.String(d.unquote(at, end))
	case raw == "null":
		return types.NullValue
	case raw == "true" || raw == "false":
		return types.Bool(raw == "true")
	default:
		// As in the API server, a number is an integer if it is written as one and fits.
		if n, err := strconv.ParseInt(raw, 10, 64); err == nil {
			return types.Int(n)
		}
		var n float64
		if err := json.Unmarshal([]byte(raw), &n); err != nil {
			return d.syntaxError(at, "expected a value")
		}
		return types.Double(n)
	}
}

func (d *Document) unquote(at, end int) string {
	if end-at >= 2 && isPlain(d.text[at+1:end-1]) {
		return strings.Clone(d.text[at+1 : end-1])
	}
	var text string
	if err := json.Unmarshal([]byte(d.text[at:end]), &text); err != nil {
		d.syntaxError(at, "a bad string")
	}
	return text
}

// isPlain is true of a string's text that decoding would leave as it is.
func isPlain(text string) bool {
	return strings.IndexByte(text, '\\') < 0 && utf8.ValidString(text)
}

// readKey is skip and unquote in one pass, for the short ASCII that nearly every key is. It makes no copy.
func (d *Document) readKey(at int) (key string, end int) {
	for i, c := range []byte(d.text[at+1:]) {
		if c == '"' {
			return d.text[at+1 : at+1+i], at + i + 2
		} else if c == '\\' || c >= utf8.RuneSelf {
			break
		}
	}
	end = d.skip(at)
	return d.unquote(at, end), end
}

func (d *Document) readList(at, depth int) (list ref.Val, end int) {
	var items []ref.Val
	at = d.skipSpace(at + 1)
	for d.peek(at) != ']' {
		switch {
		case items == nil:
			items = make([]ref.Val, 0, 4)
		case d.peek(at) == ',':
			at = d.skipSpace(at + 1)
		default:
			return d.syntaxError(at, "expected , or ]"), len(d.text)
		}
		if !d.spend() {
			return types.WrapErr(d.err), len(d.text)
		}
		item, end := d.read(at, depth+1)
		if object, open := item.(*Object); open {
			end = object.extent()
		}
		items = append(items, item)
		at = d.skipSpace(end)
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items), at + 1
}
