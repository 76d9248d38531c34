package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"github.com/guardbee/guardbee/internal/input"
)

const (
	bufferSize = 256 << 10
	// MaxLine is several times an event with the largest request and response that an API server takes.
	MaxLine = 32 << 20
)

var gzipMagic = []byte{0x1f, 0x8b}

// eachLine visits the lines of a plain or gzipped log. A line is valid only during its visit, and is
// nil if it is longer than MaxLine. If reading fails, the lines before the failure have been visited.
func eachLine(log io.Reader, visit func(line []byte) error) error {
	raw := bufio.NewReaderSize(log, bufferSize)
	log = raw
	if start, _ := raw.Peek(len(gzipMagic)); bytes.Equal(start, gzipMagic) {
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return err
		}
		log = unzipped
	}
	lines := bufio.NewReaderSize(input.Text(log), bufferSize)
	var long []byte
	for {
		line, err := lines.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			for long = append(long[:0], line...); errors.Is(err, bufio.ErrBufferFull); {
				if line, err = lines.ReadSlice('\n'); len(long) <= MaxLine {
					long = append(long, line...)
				}
			}
			if line = long; len(long) > MaxLine {
				line = nil
			}
		}
		if text := bytes.TrimSpace(line); len(text) > 0 || line == nil {
			if err := visit(text); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// withoutPrefix drops the node's name that `oc adm node-logs` puts before each line, and the
// byte-order mark that joining files leaves there.
func withoutPrefix(line []byte) []byte {
	start := bytes.IndexByte(line, '{')
	if start <= 0 || bytes.ContainsAny(line[:start], `"}`) {
		return line
	}
	return line[start:]
}
