package input

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"

	"sigs.k8s.io/yaml"
)

// section is the text between two lines of ---, or between two JSON values.
type section struct {
	text []byte
	line int
	// followsJSON is true if no --- comes before it.
	followsJSON bool
	// notJSON saves a second look at text that only resembles JSON, such as a Helm template.
	notJSON bool
}

// sections splits a file as kubectl does, but keeps count of lines. It holds one section at a time.
func sections(file io.Reader) iter.Seq2[section, error] {
	return func(yield func(section, error) bool) {
		lines, current := bufio.NewReader(file), section{line: 1}
		for number := 1; ; number++ {
			line, err := lines.ReadBytes('\n')
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				yield(section{}, err)
				return
			case len(line) == 0:
				if len(current.text) > 0 {
					yield(current, nil)
				}
				return
			case err != nil:
				line = append(line, '\n') // As in kubectl, a block of text at the very end keeps its line break.
			}
			var next section
			switch {
			case len(current.text) > 0 && isSeparator(line):
				next = section{line: number + 1}
			case line[0] == '{' && current.endsWithItsJSON():
				next = section{text: line, line: number, followsJSON: true}
			default:
				current.text = append(current.text, line...)
				continue
			}
			if !yield(current, nil) {
				return
			}
			current = next
		}
	}
}

// endsWithItsJSON reports whether the section so far is one JSON object, which a further line cannot continue.
func (s *section) endsWithItsJSON() bool {
	if s.notJSON || !bytes.HasSuffix(bytes.TrimRight(s.text, "\r\n"), []byte("}")) {
		return false
	}
	s.notJSON = !json.Valid(s.text)
	return !s.notJSON
}

func isSeparator(line []byte) bool {
	rest, found := bytes.CutPrefix(line, []byte("---"))
	return found && isBlank(rest)
}

func isBlank(line []byte) bool {
	line = bytes.TrimSpace(line)
	// To YAML, a bare carriage return ends a comment.
	return len(line) == 0 || line[0] == '#' && !bytes.ContainsRune(line, '\r')
}

// content is the section from its first line that says something.
func (s section) content() section {
	for line := range bytes.Lines(s.text) {
		if !isBlank(line) && !isSeparator(line) {
			break
		}
		s.text, s.line = s.text[len(line):], s.line+1
	}
	return s
}

// mentionsKind tells a manifest that does not parse from some other file that does not.
var mentionsKind = regexp.MustCompile(`(?m)(^|[{,\r]\s*)["']?(apiVersion|kind)["']?\s*:`)

// documents yields each document of a file that is not empty.
func documents(name string, file io.Reader) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		number, aliases := 0, &aliasBudget{aliasSlack}
		next := func(s section, decoded []byte, err error) bool {
			number++
			object := Object{Place: name + ": document " + strconv.Itoa(number), Line: s.line, JSON: decoded, source: s.text}
			if err == nil {
				return string(decoded) == "null" || yield(object, nil)
			}
			failure := &Error{object.Place, s.line, err, !mentionsKind.Match(s.text)}
			if exact, isExact := errors.AsType[*lineError](err); isExact {
				failure.Line = exact.line
				failure.Err = fmt.Errorf("line %d: %w", exact.line, err)
			}
			return yield(Object{}, failure)
		}
		for s, err := range sections(file) {
			if err != nil {
				yield(Object{}, fmt.Errorf("cannot read %s: %w", name, err))
				return
			}
			aliases.left += aliasFactor * len(s.text)
			rest, goOn := s.streamOfJSON(next)
			if !goOn {
				return
			}
			if content := rest.content(); len(content.text) > 0 || len(rest.text) == len(s.text) {
				if decoded, err := content.toJSON(aliases); !next(content, decoded, err) {
					return
				}
			}
		}
	}
}

// streamOfJSON passes on the JSON values with which a section begins, and gives what follows them.
func (s section) streamOfJSON(next func(section, []byte, error) bool) (rest section, goOn bool) {
	if !bytes.HasPrefix(bytes.TrimSpace(s.text), []byte("{")) {
		return s, true
	}
	if bytes.HasPrefix(s.text, []byte("{")) && json.Valid(s.text) {
		// A Decoder would copy a long List twice.
		value := bytes.TrimSpace(s.text)
		return section{}, next(section{text: value, line: s.line}, value, nil)
	}
	text, decoder := s.text, json.NewDecoder(bytes.NewReader(s.text))
	for count := 0; ; count++ {
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) || err != nil && (count == 0 && !s.followsJSON || len(s.content().text) == 0) {
			return s, true
		} else if err != nil {
			// YAML would take the first of what is left, and lose the others.
			return section{}, next(s.content(), nil, err)
		}
		after := text[decoder.InputOffset():]
		end := s.line + bytes.Count(s.text[:len(s.text)-len(after)], newline)
		if !next(section{text: value, line: end - bytes.Count(value, newline)}, value, nil) {
			return s, false
		}
		s.text, s.line = after, end
	}
}

// lineError is a mistake whose line in the file is known.
type lineError struct {
	line  int
	cause string
}

func (e *lineError) Error() string { return e.cause }

var yamlLine = regexp.MustCompile(`(?s)yaml: line (\d+): (.*)`)

func (s section) toJSON(aliases *aliasBudget) ([]byte, error) {
	if len(s.text) == 0 {
		return []byte("null"), nil
	}
	if number, cause := lostContent(s.text); cause != "" {
		return nil, &lineError{s.line + number - 1, cause}
	}
	var decoded []byte
	err := aliases.spend(s.text)
	if err == nil && len(s.text) >= longList {
		decoded = itemByItem(s.text)
	}
	if err == nil && decoded == nil {
		decoded, err = yaml.YAMLToJSON(s.text)
	}
	if err != nil {
		if parts := yamlLine.FindStringSubmatch(err.Error()); parts != nil {
			number, _ := strconv.Atoi(parts[1]) // It is digits.
			return nil, &lineError{s.line + number - 1, "not valid YAML: " + parts[2]}
		}
	}
	return decoded, err
}

// lostContent finds the first line of a section at which the YAML library would lose an object with no error.
func lostContent(text []byte) (number int, cause string) {
	var hasKind, ended bool
	for line := range bytes.Lines(text) {
		number++
		switch line = bytes.TrimRight(line, " \t\r\n"); {
		case bytes.Contains(line, []byte("\r---")):
			return number, "lines end in a bare carriage return; save the file with LF or CRLF"
		case bytes.HasPrefix(line, []byte("---")):
			return number, "only a comment may follow --- on its line"
		case string(line) == "...":
			ended = true
		case ended && !isBlank(line):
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
