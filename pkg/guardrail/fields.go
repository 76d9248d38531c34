package guardrail

import "regexp"

// Fields are the parts of an object that are kept, by key. A list's entries are not a step, and nil keeps everything.
type Fields map[string]Fields

// IdentityFields are the name and the namespace, which are always kept.
func IdentityFields() Fields { return Fields{"metadata": {"name": nil, "namespace": nil}} }

// Add keeps all that lies under a path of one step or more.
func (f Fields) Add(path ...string) {
	below, known := f[path[0]]
	switch {
	case len(path) == 1:
		f[path[0]] = nil
	case !known:
		f[path[0]] = Fields{}
		f[path[0]].Add(path[1:]...)
	case below != nil:
		below.Add(path[1:]...)
	}
}

// Touches reports whether anything at or under a path is kept.
func (f Fields) Touches(path ...string) bool {
	if f == nil || len(path) == 0 {
		return true
	}
	below, known := f[path[0]]
	return known && below.Touches(path[1:]...)
}

var fieldStep = regexp.MustCompile(`^(?:\.([\w-]+)|\['([^'\n]+)'\]|\["([^"\n]+)"\])(?:\[\*\])?`)

// splitField gives nil for text that is no path.
func splitField(text string) (path []string) {
	for text = "." + text; text != ""; {
		step := fieldStep.FindStringSubmatch(text)
		if step == nil {
			return nil
		}
		path, text = append(path, step[1]+step[2]+step[3]), text[len(step[0]):]
	}
	return path
}
