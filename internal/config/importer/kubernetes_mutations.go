package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// mutatingPolicySpec is that of a MutatingAdmissionPolicy, and of Kyverno's MutatingPolicy.
type mutatingPolicySpec struct {
	logic
	MatchConstraints *admissionregistrationv1.MatchResources `json:"matchConstraints"`
	ParamKind        *admissionregistrationv1.ParamKind      `json:"paramKind"`
	Mutations        []struct {
		PatchType          string    `json:"patchType"`
		ApplyConfiguration *celPatch `json:"applyConfiguration"`
		JSONPatch          *celPatch `json:"jsonPatch"`
	} `json:"mutations"`
	TargetMatchConstraints json.RawMessage `json:"targetMatchConstraints"`
	Evaluation             struct {
		Admission      enabled         `json:"admission"`
		MutateExisting enabled         `json:"mutateExisting"`
		Background     json.RawMessage `json:"background"`
	} `json:"evaluation"`

	// These decide no change.
	FailurePolicy        string          `json:"failurePolicy"`
	ReinvocationPolicy   string          `json:"reinvocationPolicy"`
	Autogen              json.RawMessage `json:"autogen"`
	WebhookConfiguration json.RawMessage `json:"webhookConfiguration"`
}

type enabled struct {
	Enabled *bool `json:"enabled"`
}

type celPatch struct {
	Expression string `json:"expression"`
}

func (im *importer) mutatingPolicy(p *Policy, d *document, bindings []*document) ([]rule, error) {
	var spec mutatingPolicySpec
	if err := decodeStrictly(d.Spec, &spec); isSet(spec.TargetMatchConstraints) {
		return nil, errors.New(mutatesExisting)
	} else if err != nil {
		return nil, err
	} else if spec.ParamKind != nil {
		return nil, errors.New("it has parameters; copy their values into it, and import it again")
	}
	if on := spec.Evaluation.Admission.Enabled; on != nil && !*on {
		return nil, errors.New(mutatesExisting)
	} else if on := spec.Evaluation.MutateExisting.Enabled; on != nil && *on {
		p.lose("its changes to stored objects, which are a controller's job")
	}
	var patch celPatcher
	for _, m := range spec.Mutations {
		written := cmp.Or(m.ApplyConfiguration, m.JSONPatch, &celPatch{})
		parsed, err := tree.Parse(written.Expression)
		if err == nil {
			err = patch.add("", parsed, tree.True, m.JSONPatch != nil)
		}
		if err != nil {
			return nil, err
		}
	}
	base := rule{logic: spec.logic, name: d.Metadata.Name, sources: []*document{d}, mode: guardrail.Deny, ignoresErrors: true, notes: patch.notes}
	base.translate = func(d *draft, conditions []string) error {
		for _, path := range patch.merged {
			if !holdsOneValue(im.typesOf(d.Match.Rules), path) {
				return fmt.Errorf("it merges into %s what may be a list or a mapping, and is known only at run time", path)
			}
		}
		d.Variables = logic{Variables: spec.Variables, Validations: patch.expressions(conditions)}.usedVariables()
		return im.fixedMutations(patch.mutations)(d, conditions)
	}
	if err := im.constrain(&base, spec.MatchConstraints); err != nil {
		return nil, err
	} else if d.group == kyvernoCELGroup {
		if onlyPods(spec.MatchConstraints) {
			base.notes = append(base.notes, onlyThePods)
		}
		return []rule{base}, base.inOwnNamespace(d, "NamespacedMutatingPolicy")
	} else if len(bindings) == 0 {
		base.mode, base.notes = cmp.Or(im.Mode, guardrail.Audit), append(base.notes, unbound)
		return []rule{base}, nil
	}
	var rules []rule
	for _, binding := range bindings {
		var bound struct {
			PolicyName     string                                  `json:"policyName"`
			MatchResources *admissionregistrationv1.MatchResources `json:"matchResources"`
		}
		r := base
		if err := decodeStrictly(binding.Spec, &bound); err != nil {
			return nil, err
		} else if r.sources = []*document{d, binding}; bound.MatchResources != nil {
			im.narrow(&r, bound.MatchResources)
		}
		rules = append(rules, r)
	}
	return rules, nil
}

// holdsOneValue is true if the schemas all say that a path leads to neither a list nor a mapping.
func holdsOneValue(types []*apischema.Type, path guardrail.Path) bool {
	steps, _ := path.Steps() // The loader reports a bad path.
	if len(steps) == 3 && steps[0] == "metadata" {
		return true
	}
	return !slices.ContainsFunc(types, func(at *apischema.Type) bool {
		for _, step := range steps {
			if at != nil && at.Struct != nil {
				at = at.Struct().Fields[step]
			} else if at != nil {
				at = cmp.Or(at.Items, at.Values)
			}
		}
		return at == nil || at.Struct != nil || at.Items != nil || at.Values != nil
	})
}
