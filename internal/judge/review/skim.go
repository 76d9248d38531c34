package review

import (
	"io"

	"github.com/go-faster/jx"
)

// maxSkimmed bounds what Skim keeps. A request less its objects is about a kilobyte.
const maxSkimmed = 256 << 10

// Skim reads a review of any size in bounded memory, and returns it without its objects. If the
// stream breaks off, it returns what came before, and the error.
func Skim(body io.Reader) ([]byte, error) {
	kept := &boundedReader{Reader: body, left: maxSkimmed}
	decoder := jx.Decode(kept, 16<<10)
	var out jx.Encoder
	out.ObjStart()
	out.FieldStart("request")
	out.ObjStart()
	drop := func(d *jx.Decoder) error {
		kept.paused = true
		defer func() { kept.paused = false }()
		return d.Skip()
	}
	err := decoder.ObjBytes(func(d *jx.Decoder, key []byte) error {
		if string(key) != "request" {
			return drop(d)
		}
		return d.Obj(func(d *jx.Decoder, key string) error {
			if key == "object" || key == "oldObject" {
				return drop(d)
			}
			raw, err := d.Raw()
			if err == nil {
				out.FieldStart(key)
				out.Raw(raw)
			}
			return err
		})
	})
	out.ObjEnd()
	out.ObjEnd()
	return out.Bytes(), err
}

// boundedReader limits the bytes that are read while it is not paused.
type boundedReader struct {
	io.Reader
	left   int
	paused bool
}

func (b *boundedReader) Read(p []byte) (int, error) {
	if b.paused {
		return b.Reader.Read(p)
	}
	if b.left <= 0 {
		return 0, io.ErrShortBuffer
	}
	n, err := b.Reader.Read(p)
	b.left -= n
	return n, err
}
