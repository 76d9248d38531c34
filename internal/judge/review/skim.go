package review

import (
	"bytes"
	"errors"
	"io"
)

// maxSkimmed bounds what Skim keeps. A request without its objects is about a kilobyte.
const maxSkimmed = 60 << 10

// Skim reads a review of any size in bounded memory, and returns it with its objects emptied. If the
// stream breaks off, it returns what came before, and the error.
func Skim(body io.Reader) ([]byte, error) {
	var s skimmer
	_, err := io.CopyBuffer(&s, struct{ io.Reader }{body}, make([]byte, 4<<10)) // The struct hides any WriteTo, which would use a larger buffer.
	if err == nil && s.depth > 0 {
		err = io.ErrUnexpectedEOF
	}
	return s.kept, err
}

// skimmer follows strings and brackets only. Parse checks the text that it keeps.
type skimmer struct {
	kept                        []byte
	depth                       int
	inString, escaped, inObject bool
}

// objectDepth is the depth inside request.object: the review, the request, the object.
const objectDepth = 3

func (s *skimmer) Write(text []byte) (int, error) {
	for _, c := range text {
		dropped := s.inObject
		switch {
		case s.inString:
			s.inString, s.escaped = c != '"' || s.escaped, c == '\\' && !s.escaped
		case c == '"':
			s.inString = true
		case c == '{' || c == '[':
			if s.depth++; s.depth == objectDepth {
				s.inObject = bytes.HasSuffix(s.kept, []byte(`"object":`)) || bytes.HasSuffix(s.kept, []byte(`"oldObject":`))
			}
		case c == '}' || c == ']':
			if s.depth--; s.depth < objectDepth {
				s.inObject, dropped = false, false
			}
		case c <= ' ':
			dropped = true
		}
		if !dropped {
			s.kept = append(s.kept, c)
		}
	}
	if len(s.kept) > maxSkimmed {
		return 0, errors.New("the review is too large even without its objects")
	}
	return len(text), nil
}
