package manifests

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// group is guardrails that share a webhook or a policy. An API server converts the object anew for
// each of those that matches, so a fleet's own guardrails are put in as few as will do.
type group struct {
	name    string
	members []*engine.Program
	// builtIn guardrails each keep a group, and so a webhook and a policy, under their own name.
	builtIn bool
	// native is true if the members have policies.
	native bool
}

// findGroups divides the bundle by what one webhook cannot do two ways. A name says what its members have in
// common, not who they are, because a webhook that is renamed loses its CA bundle.
func (b Bundle) findGroups() (groups []group) {
	own := group{name: b.Name}
	for _, g := range b.Guardrails {
		if g.BuiltIn {
			groups = append(groups, group{name: g.Name, members: []*engine.Program{g.Program}, builtIn: true})
		} else {
			own.members = append(own.members, g.Parts()...)
		}
	}
	native := func(g *engine.Program) bool { return b.fleet.NativeEnabled() && g.Logic().NotNative() == "" }
	for _, alike := range own.divide(func(g *engine.Program) string {
		return hashed(fmt.Sprintf("%v %v %v %v", failurePolicy(g), native(g) == b.fleet.NativeEnabled(), g.Match.NamespaceSelector.Requirements(), namedVersions(g)))
	}) {
		groups = append(groups, alike.cut(func(piece group) int { return piece.conditionSize(native(piece.members[0])) }, compiler.MaxCondition)...)
	}
	for i := range groups {
		groups[i].native = native(groups[i].members[0])
	}
	return groups
}

// hashed is a suffix for a name. The usual webhook has none.
func hashed(traits string) string {
	if traits == "Ignore true [] []" {
		return ""
	}
	return fmt.Sprintf("-%.4x", sha256.Sum256([]byte(traits)))
}

// failurePolicy is Ignore outside deny mode, or a failed call would turn a warning into a denial.
func failurePolicy(g *engine.Program) registration.FailurePolicyType {
	if g.Mode != guardrail.Deny {
		return registration.Ignore
	}
	return g.Webhook.FailurePolicy
}

// oneVersion are the API groups that serve only v1, so that naming it converts nothing.
var oneVersion = []string{"", "apps", "batch", "policy", "rbac.authorization.k8s.io"}

// namedVersions are the rules for which the API server converts objects. Beside a rule on another version
// of the same resource, it would not.
func namedVersions(g *engine.Program) []guardrail.Rule {
	return slices.DeleteFunc(slices.Clone(g.Match.Rules), func(r guardrail.Rule) bool {
		return !r.NamesVersion() || slices.Equal(r.APIVersions, []string{"v1"}) &&
			!slices.ContainsFunc(r.APIGroups, func(group string) bool { return !slices.Contains(oneVersion, group) })
	})
}

func (g group) conditionSize(native bool) int {
	size := len(g.logics().MightRefuse())
	if native {
		needed, err := g.logics().NeedsServer(true)
		refusing, other := g.logics().WouldRefuseOr(compiler.Marker{}.Grants(compiler.OwnGuardrail))
		if err != nil || other != nil {
			return 2 * compiler.MaxCondition
		}
		size = max(size, len(needed), len(refusing))
	}
	return size
}

// divide makes a group for each suffix that the function gives a member.
func (g group) divide(suffix func(*engine.Program) string) (groups []group) {
	bySuffix := map[string][]*engine.Program{}
	for _, member := range g.members {
		key := suffix(member)
		bySuffix[key] = append(bySuffix[key], member)
	}
	for _, key := range slices.Sorted(maps.Keys(bySuffix)) {
		groups = append(groups, group{g.name + key, bySuffix[key], g.builtIn, g.native})
	}
	return groups
}

// cut divides a group into the fewest equal pieces that are within a limit. The first keeps the name.
func (g group) cut(size func(group) int, limit int) []group {
	for count := 1; ; {
		var pieces []group
		largest := 0
		for members := range slices.Chunk(g.members, (len(g.members)+count-1)/count) {
			piece := group{g.name, members, g.builtIn, g.native}
			if len(pieces) > 0 {
				piece.name += fmt.Sprint(".part", len(pieces)+1)
			}
			if pieces = append(pieces, piece); len(members) > 1 {
				largest = max(largest, size(piece))
			}
		}
		if largest <= limit {
			return pieces
		}
		count = max(count+1, count*largest/limit)
	}
}

func (g group) logics() (logics compiler.Group) {
	for _, member := range g.members {
		logics = append(logics, member.Logic())
	}
	return logics
}

func (g group) only(keep func(*engine.Program) bool) group {
	g.members = slices.DeleteFunc(slices.Clone(g.members), func(member *engine.Program) bool { return !keep(member) })
	return g
}

// objectSelector is the one that all members have, if any. Their CEL tests it too.
func (g group) objectSelector() *guardrail.Selector {
	first := g.members[0].Match.ObjectSelector
	if slices.ContainsFunc(g.members, func(member *engine.Program) bool { return !reflect.DeepEqual(member.Match.ObjectSelector, first) }) {
		return nil
	}
	return first
}
