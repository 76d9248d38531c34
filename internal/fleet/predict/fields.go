package predict

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/guardbee/guardbee/internal/render/manifests"
)

// resolved is an object as a cluster will have it.
type resolved struct {
	// object is nil if a patch does not apply, and fault is then why.
	object   manifests.Object
	fault    string
	webhooks []webhook
}

// edit is how one version of an object differs from another.
type edit struct {
	from, to *resolved
	fields   []string
}

// editor remembers its work, since most classes of cluster have the same versions.
type editor struct {
	resolved map[digest]*resolved
	edits    map[[2]digest]*edit
}

func (e editor) resolve(v version) *resolved {
	if e.resolved[v.sum] == nil {
		object, err := v.resolve()
		if e.resolved[v.sum] = (&resolved{object: object}); err != nil {
			e.resolved[v.sum] = &resolved{fault: err.Error()}
		} else if v.IsWebhooks() {
			e.resolved[v.sum].webhooks = webhooksOf(object, v.Object)
		}
	}
	return e.resolved[v.sum]
}

// between is nil if the two versions do the same.
func (e editor) between(from, to version) *edit {
	key := [2]digest{from.sum, to.sum}
	found, known := e.edits[key]
	if known || from.sum == to.sum {
		return found
	}
	found = &edit{from: e.resolve(from), to: e.resolve(to)}
	if fault := found.from.fault + found.to.fault; fault != "" {
		found.fields = []string{"cannot be read: " + fault}
	} else if found.fields = manifests.Differences(found.from.object, found.to.object); len(found.fields) == 0 {
		found = nil
	}
	e.edits[key] = found
	return found
}

// touches reports whether an edit may change what an object does for one of its guardrails.
func (e *edit) touches(guardrail string) bool {
	return slices.ContainsFunc(e.fields, func(field string) bool {
		name, inOne := strings.CutPrefix(field, "webhooks[")
		return !inOne || slices.ContainsFunc(slices.Concat(e.from.webhooks, e.to.webhooks), func(w webhook) bool {
			return strings.HasPrefix(name, w.name+"]") && slices.Contains(w.guardrails, guardrail)
		})
	})
}

func (r *resolved) text() string {
	text := strings.Builder{}
	if r.object != nil {
		_ = manifests.WriteYAML(&text, manifests.Meaning(r.object)) // Decoded JSON always encodes.
	}
	return text.String()
}

// AddLines fills in the Lines of each object that changes.
func (d Diff) AddLines() {
	for i, change := range d.Objects {
		for _, e := range change.edits {
			if lines := udiff.Unified("old", "new", e.from.text(), e.to.text()); !slices.Contains(d.Objects[i].Lines, lines) {
				d.Objects[i].Lines = append(d.Objects[i].Lines, lines)
			}
		}
	}
}
