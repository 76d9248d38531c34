package lazyjson

import (
	"encoding/json"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// Object is a JSON object that is scanned only as far as the last key asked for. If a key is
// repeated, which no API server does, the first one counts.
type Object struct {
	document   *Document
	start, end int // end is 0 until it is known.
	depth      int
	members    []member
	index      map[string]int
	complete   bool
}

type member struct {
	key        string
	start, end int // end is 0 until it is known.
	value      ref.Val
}

func (m *member) name() ref.Val { return types.String(strings.Clone(m.key)) }

// usualMembers is enough for most objects.
const usualMembers = 4

// indexAbove is the size past which a map finds a key sooner than a search does.
const indexAbove = 32

// extent is the position after the object.
func (o *Object) extent() int {
	if o.end == 0 {
		o.end = o.document.skip(o.start)
	}
	return o.end
}

func (o *Object) endOf(m *member) int {
	if m.end == 0 {
		if child, open := m.value.(*Object); open {
			m.end = child.extent()
		} else {
			m.end = o.document.skip(m.start)
		}
	}
	return m.end
}

// advance reads one more key, and reports whether there was one.
func (o *Object) advance() bool {
	if o.complete {
		return false
	}
	d := o.document
	at := o.start + 1
	if len(o.members) > 0 {
		at = o.endOf(&o.members[len(o.members)-1])
	}
	if at = d.skipSpace(at); d.peek(at) == '}' {
		o.end, o.complete = at+1, true
		return false
	}
	if len(o.members) > 0 {
		if d.peek(at) != ',' {
			return o.abandon(at, "expected , or }")
		}
		at = d.skipSpace(at + 1)
	}
	if d.peek(at) != '"' || !d.spend() {
		return o.abandon(at, "expected a key")
	}
	key, keyEnd := d.readKey(at)
	if at = d.skipSpace(keyEnd); d.peek(at) != ':' {
		return o.abandon(at, "expected :")
	}
	if o.members == nil {
		o.members = make([]member, 0, usualMembers)
	}
	o.members = append(o.members, member{key: key, start: d.skipSpace(at + 1)})
	return true
}

func (o *Object) abandon(at int, what string) bool {
	o.document.syntaxError(at, what)
	o.end, o.complete = len(o.document.text), true
	return false
}

// Scan reads every key, so that the document's Err tells whether the object is complete.
func (o *Object) Scan() {
	for o.advance() {
	}
}

func (o *Object) lookup(key string) *member {
	if len(o.members) > indexAbove {
		if o.index == nil {
			o.Scan()
			o.index = make(map[string]int, len(o.members))
			for i := len(o.members) - 1; i >= 0; i-- {
				o.index[o.members[i].key] = i
			}
		}
		if i, found := o.index[key]; found {
			return &o.members[i]
		}
		return nil
	}
	for i := 0; i < len(o.members) || o.advance(); i++ {
		if o.members[i].key == key {
			return &o.members[i]
		}
	}
	return nil
}

func (o *Object) valueOf(m *member) ref.Val {
	if m.value == nil {
		var end int
		m.value, end = o.document.read(m.start, o.depth+1)
		if child, open := m.value.(*Object); open {
			child.end = m.end
		} else {
			m.end = end
		}
	} else if supplied, isComputed := m.value.(*computed); isComputed {
		return supplied.get()
	}
	return m.value
}

// Field is the value under a key, or nil. A nil Object has no fields.
func (o *Object) Field(key string) ref.Val {
	if o == nil {
		return nil
	}
	if m := o.lookup(key); m != nil {
		return o.valueOf(m)
	}
	return nil
}

// computed is a member's value that a function supplies each time it is read.
type computed struct {
	ref.Val
	get func() ref.Val
}

// Set makes a function supply the value under a key. The text is not changed. A nil Object is left alone.
func (o *Object) Set(key string, get func() ref.Val) {
	if o == nil {
		return
	}
	value := &computed{get: get}
	o.Scan()
	if m := o.lookup(key); m != nil {
		m.value = value
	} else {
		o.members, o.index = append(o.members, member{key: key, start: o.start, end: o.end, value: value}), nil
	}
}

// Child is the object under a key, or nil.
func (o *Object) Child(key string) *Object {
	child, _ := o.Field(key).(*Object)
	return child
}

// Text is the string under a key, or "".
func (o *Object) Text(key string) string {
	if o == nil {
		return ""
	}
	m := o.lookup(key)
	if m == nil || o.document.peek(m.start) != '"' {
		return ""
	}
	if text, read := m.value.(types.String); read {
		return string(text)
	}
	return o.document.unquote(m.start, o.endOf(m))
}

// Raw is the object's JSON text. It is not a copy, so keeping it keeps the document's text.
func (o *Object) Raw() string { return o.document.text[o.start:o.extent()] }

// Decode fills into from the field at path, and leaves it alone if there is no such field.
func (o *Object) Decode(into any, path ...string) error {
	switch {
	case o == nil:
		return nil
	case len(path) == 0:
		return json.Unmarshal([]byte(o.Raw()), into)
	case len(path) > 1:
		return o.Child(path[0]).Decode(into, path[1:]...)
	}
	m := o.lookup(path[0])
	if m == nil {
		return nil
	}
	return json.Unmarshal([]byte(o.document.text[m.start:o.endOf(m)]), into)
}
