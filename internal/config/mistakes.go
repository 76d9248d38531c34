package config

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/guardbee/guardbee/internal/report"
)

// maxMistakes is how many are reported at once.
const maxMistakes = 20

// The origins of the mistakes that have a known remedy. A mistake is a *field.Error, which errors.As finds.
const (
	// TooNew is CEL that a later placement.minVersion, or webhook.only, would allow.
	TooNew = "tooNew"
	// LocksOut is a guardrail that would refuse a request that a cluster cannot live without.
	LocksOut = "locksOut"
)

// oneLine is an error that is safe to print.
type oneLine struct{ error }

func (e oneLine) Error() string { return report.Line(e.error.Error()) }
func (e oneLine) Unwrap() error { return e.error }

// mistakes joins the first few errors, each on one line.
func mistakes(errs []error) error {
	var lines []error
	for _, err := range errs[:min(len(errs), maxMistakes)] {
		lines = append(lines, oneLine{err})
	}
	if len(errs) > maxMistakes {
		lines = append(lines, fmt.Errorf("and %d more", len(errs)-maxMistakes))
	}
	return errors.Join(lines...)
}

var (
	yamlLine   = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)
	unknownKey = regexp.MustCompile(`(?s)^field (.*) not found in type (\S+)$`)
	wrongShape = regexp.MustCompile("(?s)^cannot unmarshal !!(\\w+)( `.*`)? into (\\S+)")
)

// yamlError restates the library's errors as FILE:LINE: CAUSE, without Go's type names.
func yamlError(file string, err error) error {
	messages := []string{err.Error()}
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = typeErr.Errors
	}
	keys := map[string][]string{}
	collectKeys(reflect.TypeFor[File](), keys)
	var errs []error
	for _, message := range messages {
		prefix := yamlLine.FindStringSubmatch(message)
		message = message[len(prefix[0]):]
		if parts := unknownKey.FindStringSubmatch(message); parts != nil {
			message = fmt.Sprintf("unknown key %q; the keys here are %s", parts[1], strings.Join(keys[parts[2]], ", "))
		} else if parts := wrongShape.FindStringSubmatch(message); parts != nil {
			message = fmt.Sprintf("expected %s, found %s%s", shapeOf(parts[3]), shapeOf(parts[1]), parts[2])
		} else if strings.HasSuffix(message, "cannot start any token") {
			message += "; indent with spaces, not tabs, and quote text that begins with @, % or `"
		}
		errs = append(errs, fmt.Errorf("%s: %s", strings.TrimSuffix(file+":"+prefix[1], ":"), message))
	}
	return mistakes(errs)
}

// collectKeys records the YAML keys of each struct in a type, by the struct's name.
func collectKeys(t reflect.Type, keys map[string][]string) {
	if slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, t.Kind()) {
		collectKeys(t.Elem(), keys)
	}
	if t.Kind() != reflect.Struct || keys[t.String()] != nil {
		return
	}
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
			keys[t.String()] = append(keys[t.String()], key)
			collectKeys(field.Type, keys)
		}
	}
}

func shapeOf(kind string) string {
	switch {
	case kind == "seq" || strings.HasPrefix(kind, "[]"):
		return "a list"
	case kind == "bool":
		return "true or false"
	case strings.HasPrefix(kind, "int") || kind == "float":
		return "a number"
	case textType.MatchString(kind):
		return "text"
	}
	return "a mapping"
}

var textType = regexp.MustCompile(`^str|^timestamp|\.(CEL|Mode|Version|Topology|Expectation|Operation|\w+Operator|\w+Type)$`)
