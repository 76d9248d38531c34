package manifests

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config"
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
	own, mutating := group{name: b.Name}, group{name: mutatingPrefix + b.Name}
	for _, g := range config.Phases(b.Guardrails) {
		switch {
		case g.BuiltIn:
			groups = append(groups, group{name: g.Name, members: []*engine.Program{g.Program}, builtIn: true})
		case g.Kind == guardrail.Mutating:
			mutating.members = append(mutating.members, g.Program)
		default:
			own.members = append(own.members, g.Parts()...)
		}
	}
	native := func(g *engine.Program) bool { return b.fleet.NativeEnabled() && g.Logic().NotNative() == "" }
	groups = append(groups, own.divide(func(g *engine.Program) string { return webhookSuffix(g, native(g) == b.fleet.NativeEnabled()) })...)
	groups = append(groups, mutating.divide(func(g *engine.Program) string { return webhookSuffix(g, true) })...)
	for i := range groups {
		groups[i].native = native(groups[i].members[0])
	}
	return groups
}

// webhookSuffix hashes what one webhook cannot do two ways. The usual webhook has none. Live objects have these
// names, so the text that is hashed must never change.
func webhookSuffix(g *engine.Program, usualForm bool) string {
	var namespaces, versions []string
	for _, r := range g.Match.NamespaceSelector.Requirements() {
		namespaces = append(namespaces, fmt.Sprintf("{%s %s %s}", r.Key, r.Operator, r.Values))
	}
	for _, r := range namedVersions(g) {
		versions = append(versions, fmt.Sprintf("{%s %s %s}", r.APIGroups, r.APIVersions, r.Resources))
	}
	traits := fmt.Sprintf("%s %t %s %s", failurePolicy(g), usualForm, namespaces, versions)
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

// cut divides a group into pieces that are within a limit. The first keeps the name. A member's piece follows from its
// own name, so adding or editing a guardrail moves no other, unless the number of pieces changes.
func (g group) cut(size func(group) int, limit int) []group {
	for count := 1; ; {
		pieces, largest := g.divide(func(member *engine.Program) string { return g.pieceSuffix(member, count) }), 0
		for _, piece := range pieces {
			if len(piece.members) > 1 {
				largest = max(largest, size(piece))
			}
		}
		if largest <= limit {
			return pieces
		}
		if count == 1 {
			count = 1 + largest/limit
		} else {
			count += 1 + count/8
		}
	}
}

// pieceSuffix picks the piece that scores highest with a member, so that a further piece takes members only for itself.
// The group's name is in the score, so that a piece that is cut again divides evenly.
func (g group) pieceSuffix(member *engine.Program, count int) (suffix string) {
	var highest [sha256.Size]byte
	for piece := 1; piece <= count; piece++ {
		if score := sha256.Sum256(fmt.Appendf(nil, "%s %s %t %d", g.name, member.Name, member.Logic().OfTemplates, piece)); bytes.Compare(score[:], highest[:]) > 0 {
			if highest = score; piece > 1 {
				suffix = fmt.Sprint(".part", piece)
			}
		}
	}
	return suffix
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
