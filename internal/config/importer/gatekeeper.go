package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	templatesGroup   = "templates.gatekeeper.sh"
	constraintsGroup = "constraints.gatekeeper.sh"
)

type templateSpec struct {
	CRD struct {
		Spec struct {
			Validation struct{ OpenAPIV3Schema json.RawMessage }
		}
	}
	Targets []struct {
		Operations []string
		Code       []struct {
			Engine string
			Source json.RawMessage
		}
	}
}

type celSource struct {
	logic
	// MatchCondition is how Gatekeeper's own type spells matchConditions.
	MatchCondition []admissionregistrationv1.MatchCondition   `json:"matchCondition"`
	FailurePolicy  *admissionregistrationv1.FailurePolicyType `json:"failurePolicy"`
	GenerateVAP    bool                                       `json:"generateVAP"`
}

type constraintSpec struct {
	EnforcementAction        string `json:"enforcementAction"`
	ScopedEnforcementActions []struct {
		Action            string `json:"action"`
		EnforcementPoints []struct {
			Name string `json:"name"`
		} `json:"enforcementPoints"`
	} `json:"scopedEnforcementActions"`
	Match      constraintMatch `json:"match"`
	Parameters any             `json:"parameters"`
}

type constraintMatch struct {
	Kinds              []matchedKinds        `json:"kinds"`
	Scope              string                `json:"scope"`
	Namespaces         []string              `json:"namespaces"`
	ExcludedNamespaces []string              `json:"excludedNamespaces"`
	LabelSelector      *metav1.LabelSelector `json:"labelSelector"`
	NamespaceSelector  *metav1.LabelSelector `json:"namespaceSelector"`
	Name               string                `json:"name"`
	Source             string                `json:"source"`
}

type matchedKinds struct {
	APIGroups []string `json:"apiGroups"`
	Kinds     []string `json:"kinds"`
}

func (m matchedKinds) isEvery() bool {
	return slices.Contains(orAll(m.APIGroups), "*") && slices.Contains(orAll(m.Kinds), "*")
}

// pairConstraints gives each template its constraints. A template is named for their kind.
func (im *importer) pairConstraints(suites []suite) map[*document][]*document {
	templates, paired, tested := im.named(templatesGroup, "ConstraintTemplate"), map[*document][]*document{}, map[*document]bool{}
	for _, s := range suites {
		if tested[s.constraint] = true; !slices.Contains(paired[s.template], s.constraint) {
			paired[s.template] = append(paired[s.template], s.constraint)
		}
	}
	for _, d := range im.documents {
		if d.group != constraintsGroup || d.forTests || tested[d] {
			continue
		}
		template, err := nearest(d, templates[strings.ToLower(d.Kind)])
		if template == nil {
			im.policy(d).lose("%v", cmp.Or(err, errors.New("its ConstraintTemplate is not among the files")))
			continue
		}
		paired[template] = append(paired[template], d)
	}
	return paired
}

var (
	anyObjectReference = reference("variables.anyObject")
	constraintParams   = reference("variables.params")
)

func (im *importer) constraintTemplate(p *Policy, d *document, constraints []*document) ([]rule, error) {
	var spec templateSpec
	if err := json.Unmarshal(d.Spec, &spec); err != nil || len(spec.Targets) != 1 {
		return nil, cmp.Or(err, errors.New("a template must have one target"))
	}
	var source *celSource
	for _, code := range spec.Targets[0].Code {
		if code.Engine == "K8sNativeValidation" {
			source = &celSource{}
			if err := decodeStrictly(code.Source, source); err != nil {
				return nil, err
			}
		}
	}
	inRego := source == nil
	if inRego {
		p.lose("it is written in Rego, and guardbee runs only CEL")
		source = &celSource{logic: standInForRego}
	} else if len(constraints) == 0 {
		return nil, errors.New("none of its constraints is among the files, and only a constraint says what a template applies to")
	}
	source.MatchConditions = append(source.MatchConditions, source.MatchCondition...)
	base, operations := rule{logic: source.logic, ignoresErrors: ignoresErrors(source.FailurePolicy)}, onOperations(spec.Targets[0].Operations)
	if len(operations.Operations) == 0 {
		operations.Operations = guardrail.On(guardrail.Create, guardrail.Update)
	}
	if base.logic = base.replacing(variableIsSet, "true"); slices.Contains(operations.Operations, guardrail.Delete) {
		base.logic, _ = base.defining("anyObject", "object != null ? object : oldObject")
	} else {
		base.logic = base.replacing(anyObjectReference, "object")
	}
	var rules []rule
	for _, constraint := range constraints {
		r := base
		r.name, r.label, r.sources = constraint.Metadata.Name, "with the constraint "+constraint.Metadata.Name+", ", []*document{d, constraint}
		if err := im.applyConstraint(&r, constraint, spec.CRD.Spec.Validation.OpenAPIV3Schema); err != nil {
			p.lose("%s%v", r.label, err)
			continue
		}
		if r.selections = narrowed(r.selections, operations); inRego {
			im.reportRego(p, r)
		} else {
			rules = append(rules, r)
		}
	}
	return rules, nil
}

func (im *importer) applyConstraint(r *rule, constraint *document, parameterSchema json.RawMessage) (err error) {
	var spec constraintSpec
	if len(constraint.Spec) == 0 {
		return errEveryKind
	} else if err := decodeStrictly(constraint.Spec, &spec); err != nil {
		return err
	}
	if r.mode, err = spec.mode(); err != nil {
		return err
	}
	var schema any
	if len(parameterSchema) > 0 {
		if err := input.JSON.Unmarshal(parameterSchema, &schema); err != nil {
			return err
		}
	}
	*r = r.withValues(constraintParams, withDefaults(spec.Parameters, schema))
	return im.applyMatch(r, spec.Match)
}

func (s constraintSpec) mode() (guardrail.Mode, error) {
	actions := []string{cmp.Or(s.EnforcementAction, "deny")}
	if s.EnforcementAction == "scoped" {
		actions = []string{"dryrun"} // Gatekeeper's audit and gator refuse nothing on a cluster.
		for _, scoped := range s.ScopedEnforcementActions {
			for _, point := range scoped.EnforcementPoints {
				if slices.Contains([]string{"*", "validation.gatekeeper.sh", "vap.k8s.io"}, point.Name) {
					actions = append(actions, scoped.Action)
				}
			}
		}
	}
	strongestFirst := []string{"deny", "warn", "dryrun"}
	strongest := len(strongestFirst)
	for _, action := range actions {
		if strongest = min(strongest, slices.Index(strongestFirst, action)); strongest < 0 {
			return "", fmt.Errorf("its enforcement action %q is none of deny, warn and dryrun", action)
		}
	}
	return guardrail.Modes[strongest], nil
}

// withDefaults fills in the defaults of a template's schema, as the API server does to a constraint.
func withDefaults(value, schema any) any {
	rules, _ := schema.(map[string]any)
	if value == nil {
		value = rules["default"]
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = withDefaults(item, rules["items"])
		}
	case map[string]any:
		properties, _ := rules["properties"].(map[string]any)
		for name := range properties {
			if _, found := value[name]; !found {
				value[name] = nil
			}
		}
		for name, field := range value {
			inner, declared := properties[name]
			if !declared {
				inner = rules["additionalProperties"]
			}
			if value[name] = withDefaults(field, inner); value[name] == nil {
				delete(value, name)
			}
		}
	}
	return value
}

func orAll(words []string) []string {
	if len(words) == 0 {
		return []string{"*"}
	}
	return words
}

func (im *importer) applyMatch(r *rule, match constraintMatch) error {
	if len(match.Kinds) == 0 {
		return errEveryKind
	} else if match.Source == "Generated" {
		return errors.New("it matches only the objects that Gatekeeper generates by expansion")
	}
	var alternatives []selection
	for _, entry := range match.Kinds {
		for _, group := range orAll(entry.APIGroups) {
			for _, name := range orAll(entry.Kinds) {
				// An entry pairs each of its groups with each of its kinds, and many such pairs do not exist.
				if len(entry.APIGroups) > 1 && im.kinds.belongsElsewhere(group, name, entry.APIGroups) {
					continue
				}
				if rules := subresourcesOf(group, name); rules != nil {
					if match.Scope != "Cluster" {
						alternatives = append(alternatives, narrowed([]selection{onRules(rules...)}, inNamespaces(match.Namespaces...))...)
					}
					continue
				} else if sentTo[name] != nil && len(entry.APIGroups) > 1 {
					continue
				}
				found, err := im.kinds.resolve(r, group, name)
				if err != nil {
					return err
				}
				for _, k := range found {
					resources := im.kinds.inScope(match.Scope, guardrail.Resources(k.Group, k.resource)...)
					alternatives = append(alternatives, narrowed([]selection{resources}, match.namespacesFor(k))...)
				}
			}
		}
	}
	r.selections = narrowed(alternatives, withLabels(match.LabelSelector, match.NamespaceSelector))
	if match.Name != "" {
		r.selections = narrowed(r.selections, withNames(match.Name))
	}
	if len(match.ExcludedNamespaces) > 0 {
		r.exclusions = []exclusion{{selection: inNamespaces(match.ExcludedNamespaces...)}}
	}
	return nil
}

// namespacesFor minds that a constraint's namespaces do not narrow it for objects that are in none.
func (m constraintMatch) namespacesFor(k kind) selection {
	switch {
	case len(m.Namespaces) == 0 || k.scope == offline.ClusterScoped && k.GroupKind != offline.NamespaceKind:
		return selection{}
	case k.scope == offline.UnknownScope:
		return selection{conditions: []string{matchesGlobs(requestNamespace, append([]string{""}, m.Namespaces...)...)}}
	}
	return inNamespaces(m.Namespaces...)
}
