package config

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/platform"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// refuseLockouts refuses a configuration that, in any ring, would deny a request that a cluster cannot live without.
func (f *Fleet) refuseLockouts(from source) error {
	vital := sync.OnceValue(f.vitalRequests)
	guardrails := f.Active()
	if f.NativeEnabled() && len(f.file.riskyClasses()) > 0 {
		guardrails = f.WithProtection(guardrails)
	}
	var errs []error
	for _, g := range guardrails {
		if changed := f.mutatesVital(g, vital); changed != nil {
			errs = append(errs, g.definition.source.explain(mutatesVitalAt(g.definition.at.Child("mutations"), g, changed))...)
		}
		denied, check := f.lockout(g, vital)
		switch {
		case denied == nil:
		case g.BuiltIn:
			// One wrong class breaks several guardrails, and one message is enough.
			at, remedy := f.blame(g, denied)
			return mistakes(from.explain(lockoutAt(at, g, denied, remedy)))
		default:
			errs = append(errs, g.definition.source.explain(lockoutAt(g.definition.at.Child("checks").Index(check), g, denied,
				"Exempt the class platform, give the check offenders, or keep it out of the managed namespaces"))...)
		}
	}
	for i, ring := range f.Rings {
		if len(errs) > 0 || len(ring.Overrides) == 0 {
			continue
		}
		inRing := f.InRing(ring)
		for _, name := range slices.Sorted(maps.Keys(ring.Overrides)) {
			g, _ := inRing.Guardrail(name) // Validation has refused unknown names.
			if changed := inRing.mutatesVital(g, vital); changed != nil {
				errs = append(errs, from.explain(mutatesVitalAt(field.NewPath("rings").Index(i).Child("overrides").Key(name), g, changed))...)
			}
			if denied, _ := inRing.lockout(g, vital); denied != nil {
				errs = append(errs, from.explain(lockoutAt(field.NewPath("rings").Index(i).Child("overrides").Key(name), g, denied,
					"Remove this override, or exempt that caller"))...)
			}
		}
	}
	return mistakes(errs)
}

func lockoutAt(at *field.Path, g *Guardrail, denied *vitalRequest, remedy string) field.ErrorList {
	return field.ErrorList{field.Forbidden(at, fmt.Sprintf("%s would lock the cluster out: it would refuse %s. %s", g.Name, denied.Request, remedy)).WithOrigin(LocksOut)}
}

// readsObject errs towards true: a variable may or may not read an object.
var readsObject = regexp.MustCompile(`(?i)\b(old)?object|variables`)

// lockout finds a vital request that a guardrail would deny and, for one of the fleet's own, the check that would.
func (f *Fleet) lockout(g *Guardrail, vital func() vitalRequests) (denied *vitalRequest, check int) {
	switch {
	case !g.Enabled || g.Mode != guardrail.Deny || g.Kind != guardrail.Validating:
		return nil, 0
	case !g.BuiltIn:
		for i, check := range g.Checks {
			// The table's objects are samples, which say nothing of what a rule on content would find in the real ones.
			if readsObject.MatchString(string(check.Protects + check.Rule())) {
				continue
			}
			alone := g.Guardrail
			alone.Checks = g.Checks[i : i+1]
			if denied := vital().deniedBy(alone, f.Vocabulary); denied != nil {
				return denied, i
			}
		}
	// A test holds the built-in guardrails to the table, so only what the fleet has changed can fail here.
	case len(f.file.riskyClasses())+len(f.file.Params)+len(f.file.Overrides[g.Name].Params) > 0 || f.file.ManagedNamespaces.Replace != nil:
		return vital().deniedBy(g.Guardrail, f.Vocabulary), 0
	}
	return nil, 0
}

// riskyClasses lists the built-in classes whose change can refuse someone new. Extending any other only exempts more.
func (f File) riskyClasses() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.Classes)), func(name string) bool {
		return webhooks.Vocabulary().Classes[name] == nil || f.Classes[name].Replace == nil && name != guardrail.ClassAnonymous
	})
}

// blame finds the setting that makes a built-in guardrail deny a request, by undoing each in turn.
func (f *Fleet) blame(g *Guardrail, denied *vitalRequest) (at *field.Path, remedy string) {
	words := f.Vocabulary
	words.Classes = maps.Clone(words.Classes)
	for _, name := range f.file.riskyClasses() {
		if words.Classes[name] = webhooks.Vocabulary().Classes[name]; (vitalRequests{denied}).deniedBy(g.Guardrail, words) != nil {
			continue
		}
		if name == guardrail.ClassAnonymous {
			return field.NewPath("classes").Key(name), "Take that caller out of this class"
		}
		return field.NewPath("classes").Key(name).Child("replace"), "Use extend in place of replace, or keep that caller in this class"
	}
	switch {
	case len(f.file.Overrides[g.Name].Params) > 0:
		return field.NewPath("overrides").Key(g.Name).Child("params"), "Restore the parameters, or exempt that caller"
	case f.file.ManagedNamespaces.Replace != nil:
		return field.NewPath("managedNamespaces", "replace"), "Use extend in place of replace, or list that namespace"
	}
	return field.NewPath("params"), "Restore the parameters, or exempt that caller"
}

type vitalRequest struct {
	platform.Request
	encoded func() (*review.Request, error)
}

type vitalRequests []*vitalRequest

func (f *Fleet) vitalRequests() vitalRequests {
	var vital vitalRequests
	for _, r := range platform.Requests(f.Names.Namespace) {
		// A fleet that replaces the class hive says that its Hive calls under another name.
		if r.Vital && len(replacement(f.file.Classes[r.Class].Replace, nil)) == 0 {
			vital = append(vital, &vitalRequest{r, sync.OnceValues(r.Request)})
		}
	}
	return vital
}

func (requests vitalRequests) deniedBy(g guardrail.Guardrail, words guardrail.Vocabulary) *vitalRequest {
	// An exemption with an end date only puts a lock-out off.
	g.Exempt, g.Checks = lasting(g.Exempt), slices.Clone(g.Checks)
	for i, check := range g.Checks {
		g.Checks[i].Exempt = lasting(check.Exempt)
	}
	program := engine.New(g, words)
	for _, r := range requests {
		if program.PartFor(r.Operation(), r.Resource) == nil {
			continue
		}
		request, err := r.encoded()
		if err != nil {
			panic(err) // The table is part of the program.
		}
		unlabelled := &offline.Cluster{Namespaces: map[string]labels.Set{request.Namespace: nil}}
		if verdict := program.Judge(context.Background(), request, unlabelled); (verdict.Outcome == engine.Denied || verdict.Outcome == engine.Patched) && verdict.Err == nil {
			return r
		}
	}
	return nil
}

func lasting(exemptions []guardrail.Exemption) []guardrail.Exemption {
	return slices.DeleteFunc(slices.Clone(exemptions), func(e guardrail.Exemption) bool { return e.Until != "" })
}
