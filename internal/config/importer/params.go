package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// valuesParam is the one parameter that holds all of a policy's. A policy may test whether a key is
// there, which only a mapping allows.
const valuesParam = "values"

var paramsReference = reference("params")

// withValues makes the pattern, which is how the policy names its parameters, read the values.
func (r rule) withValues(pattern *regexp.Regexp, values any) rule {
	expression := "dyn(null)"
	if values != nil {
		// Without dyn, CEL would take the type of every key from the keys that are set.
		expression = "dyn(params." + valuesParam + ")"
	}
	if r.reads(pattern, r.roots()...) && values != nil {
		r.params = guardrail.Params{valuesParam: {Value: withInts(values)}}
	}
	r.logic = r.replacing(pattern, "variables."+r.freeName("params"))
	r.logic, _ = r.defining("params", expression)
	return r
}

// withInts gives JSON's integers the type that a guardrail file's have.
func withInts(value any) any {
	switch value := value.(type) {
	case int64:
		return int(value)
	case []any:
		for i, item := range value {
			value[i] = withInts(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withInts(item)
		}
	}
	return value
}

// parameterized gives a rule for each parameter object, as an API server evaluates a policy once for each.
func (im *importer) parameterized(p *Policy, r rule, from *document, kind *admissionregistrationv1.ParamKind, ref *admissionregistrationv1.ParamRef) ([]rule, error) {
	reads := r.reads(paramsReference, r.roots()...)
	if kind == nil || ref == nil {
		return []rule{r.withValues(paramsReference, nil)}, nil
	}
	if reads && kind.APIVersion == "v1" && kind.Kind == "Secret" {
		return nil, errors.New("its parameters are in a Secret, and a guardrail's are readable on every cluster")
	}
	// Under Allow, an object that is never read still says where the policy applies.
	skipsWithout := ref.ParameterNotFoundAction != nil && *ref.ParameterNotFoundAction == admissionregistrationv1.AllowAction
	if !reads && !skipsWithout {
		return []rule{r}, nil
	}
	objects, err := im.parameterObjects(from, kind, ref)
	if err != nil {
		return nil, err
	} else if !reads {
		r.notes = append(slices.Clone(r.notes), "it applies only while its "+kind.Kind+" exists, and the guardrail applies wherever the files have one")
	}
	var rules []rule
	for _, object := range objects {
		var fields map[string]any
		if err := input.JSON.Unmarshal(object.JSON, &fields); err != nil {
			return nil, err
		}
		one := r.withValues(paramsReference, r.paramsRead().keep(fields))
		one.sources = append(slices.Clone(r.sources), object)
		if namespace := object.Metadata.Namespace; ref.Namespace == "" && namespace != "" && (ref.Name != "" || ref.Selector != nil) {
			one.selections = intersect(r.selections, []selection{inNamespaces(namespace)})
			if !skipsWithout {
				p.lose("%sin a namespace that has no %s, the policy refuses every request and the guardrail refuses none", r.label, kind.Kind)
			}
		}
		if len(objects) > 1 {
			one.name += "-" + strings.Trim(object.Metadata.Namespace+"-"+object.Metadata.Name, "-")
		}
		if len(one.selections) > 0 {
			rules = append(rules, one)
		}
	}
	if len(rules) == 0 {
		return nil, errMatchesNothing
	}
	return rules, nil
}

// parameterObjects finds what a paramRef names. One with no name and no selector takes the nearest object of the kind.
func (im *importer) parameterObjects(from *document, kind *admissionregistrationv1.ParamKind, ref *admissionregistrationv1.ParamRef) ([]*document, error) {
	selector, err := metav1.LabelSelectorAsSelector(cmp.Or(ref.Selector, &metav1.LabelSelector{}))
	if err != nil {
		return nil, err
	}
	byName := map[string][]*document{}
	for _, d := range im.byKind[schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).GroupKind()] {
		set, meta := labels.Set(d.labels()), d.Metadata
		switch {
		case ref.Name == "" && ref.Selector == nil:
			byName[""] = append(byName[""], d)
		case cmp.Or(ref.Name, meta.Name) == meta.Name && selector.Matches(set) && (meta.Namespace == "" || cmp.Or(ref.Namespace, meta.Namespace) == meta.Namespace):
			key := cmp.Or(meta.Namespace, ref.Namespace) + "/" + meta.Name
			byName[key] = append(byName[key], d)
		}
	}
	if len(byName) == 0 {
		wanted := strings.TrimSpace(kind.Kind + " " + strings.Trim(ref.Namespace+"/"+cmp.Or(ref.Name, selector.String()), "/"))
		return nil, errors.New("its parameters are in the " + wanted + ", which is not among the files; add it")
	}
	var objects []*document
	for _, key := range slices.Sorted(maps.Keys(byName)) {
		object, err := nearest(from, byName[key])
		if err != nil {
			return nil, fmt.Errorf("for its parameters, %w", err)
		}
		objects = append(objects, object)
	}
	return objects, nil
}

// fields is the part of a parameter object that a policy reads.
type fields struct {
	all   bool
	inner map[string]*fields
}

var (
	paramsPath = regexp.MustCompile(`\bparams((?:\.\??\w+)*)\b`)
	nullTest   = regexp.MustCompile(`^\s*[!=]=\s*null\b`)
)

func (l logic) paramsRead() *fields {
	root := &fields{inner: map[string]*fields{}}
	expressions, _ := l.reach(l.roots()...)
	for _, expression := range expressions {
		for _, match := range find(expression, paramsPath) {
			before, after := expression[:match[0]], strings.TrimSpace(expression[match[1]:])
			path := strings.FieldsFunc(expression[match[2]:match[3]], func(r rune) bool { return r == '.' || r == '?' })
			if strings.HasPrefix(after, "(") && len(path) > 0 {
				path = path[:len(path)-1] // The last name is a method's.
			}
			at := root
			for _, name := range path {
				at.inner[name] = cmp.Or(at.inner[name], &fields{inner: map[string]*fields{}})
				at = at.inner[name]
			}
			onlyPresence := strings.HasSuffix(before, "has(") && strings.HasPrefix(after, ")") || nullTest.MatchString(after)
			at.all = at.all || !onlyPresence
		}
	}
	return root
}

func (f *fields) keep(value any) any {
	mapping, isMapping := value.(map[string]any)
	if f.all || !isMapping {
		return value
	}
	kept := map[string]any{}
	for name, inner := range f.inner {
		if field, found := mapping[name]; found {
			kept[name] = inner.keep(field)
		}
	}
	return kept
}
