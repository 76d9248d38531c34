package check

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"iter"
)

// spool holds values that must wait for the end of the input. It compresses them, and so needs no
// temporary file, which a read-only container lacks and which would put Secrets on a disk.
type spool[T any] struct {
	packed  bytes.Buffer
	packer  *flate.Writer
	encoder *gob.Encoder
	count   int
}

// must is for what can fail only by a mistake here: the spool is in memory, and its types are plain.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (s *spool[T]) add(value T) {
	if s.count++; s.packer == nil {
		s.packer, _ = flate.NewWriter(&s.packed, flate.BestSpeed) // Only a bad level fails.
		s.encoder = gob.NewEncoder(s.packer)
	}
	must(s.encoder.Encode(value))
}

// all yields the values in the order that they were added.
func (s *spool[T]) all() iter.Seq[T] {
	return func(yield func(T) bool) {
		if s.count == 0 {
			return
		}
		must(s.packer.Flush())
		decoder := gob.NewDecoder(flate.NewReader(bytes.NewReader(s.packed.Bytes())))
		for range s.count {
			var value T
			if must(decoder.Decode(&value)); !yield(value) {
				return
			}
		}
	}
}
