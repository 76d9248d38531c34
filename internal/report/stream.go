package report

import (
	"bytes"
	"fmt"
	"io"
)

// Stream writes a report that begins with a long list, an entry at a time.
type Stream[Entry, Rest any] struct {
	Out io.Writer
	// Format is json or yaml, and Key is the list's name.
	Format, Key string
	// Margin comes before each line of JSON but the first, for a report that lies inside another.
	Margin string

	started bool
}

// Add writes an entry of the list.
func (s *Stream[Entry, Rest]) Add(entry Entry) error {
	first := !s.started
	s.started = true
	switch {
	case s.Format == "yaml" && first:
		fmt.Fprintf(s.Out, "%s:\n", s.Key)
		fallthrough
	case s.Format == "yaml":
		return writeYAML(s.Out, []Entry{entry})
	case first:
		fmt.Fprint(s.Out, s.opening())
	default:
		fmt.Fprint(s.Out, ",")
	}
	margin := s.Margin + indent + indent
	text := bytes.NewBufferString("\n" + margin)
	if err := jsonEncoder(text, margin).Encode(entry); err != nil {
		return err
	}
	_, err := s.Out.Write(bytes.TrimSuffix(text.Bytes(), []byte("\n")))
	return err
}

func (s *Stream[Entry, Rest]) opening() string {
	return fmt.Sprintf("{\n%s%q: [", s.Margin+indent, s.Key)
}

// Close ends the list, and writes the report's other fields. There must be at least one.
func (s *Stream[Entry, Rest]) Close(rest Rest) error {
	if s.Format == "yaml" {
		if !s.started {
			fmt.Fprintf(s.Out, "%s: []\n", s.Key)
		}
		return writeYAML(s.Out, rest)
	}
	before := s.opening()
	if s.started {
		before = "\n" + s.Margin + indent
	}
	var fields bytes.Buffer
	if err := jsonEncoder(&fields, s.Margin).Encode(rest); err != nil {
		return err
	}
	_, err := fmt.Fprintf(s.Out, "%s],%s", before, bytes.TrimPrefix(fields.Bytes(), []byte("{")))
	return err
}
