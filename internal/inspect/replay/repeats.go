package replay

import (
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// repeats remembers what guardrails made of earlier requests. OpenShift's default log has no objects, so
// most of its writes differ from an earlier one only in their name, which few guardrails read.
type repeats struct {
	effects map[sameButName][]effect
	size    int
	// nameRead is set when a guardrail reads the current request's name.
	nameRead bool
}

// sameButName is all that a request with no logged object is made from, except its name.
type sameButName struct {
	write
	user, namespace, query string
	named                  bool
}

// effect is what one guardrail adds to the report for one request.
type effect struct {
	// group is nil if it adds nothing.
	group              *Group
	refused, undecided bool
	// repeats is true if the effect holds for every request that differs only in its name.
	repeats bool
}

const (
	maxRememberedBytes = 8 << 20
	bytesPerEffect     = 16
)

// of returns a place for the effect of each of a request's guardrails. Some may be filled in already.
func (r *repeats) of(e *event, guardrails int) []effect {
	if e.root.Child("requestObject") != nil || e.root.Child("responseObject") != nil || e.user() == nil {
		return make([]effect, guardrails)
	}
	request := &e.request
	if request.Name != "" {
		request.Fields.Set("name", func() ref.Val { r.nameRead = true; return types.String(request.Name) })
	}
	_, query, _ := strings.Cut(e.root.Text("requestURI"), "?")
	key := sameButName{write{e.operation, e.resource}, e.user().Raw(), request.Namespace, query, request.Name != ""}
	effects, known := r.effects[key]
	if !known {
		if r.effects == nil || r.size > maxRememberedBytes {
			r.effects, r.size = map[sameButName][]effect{}, 0
		}
		// The copies let go of the rest of the line.
		key.resource, key.user, key.query = keptResource(key.resource), strings.Clone(key.user), strings.Clone(query)
		effects = make([]effect, guardrails)
		r.effects[key] = effects
		r.size += maxKeptText + len(key.user) + len(key.namespace) + len(query) + guardrails*bytesPerEffect
	}
	return effects
}
