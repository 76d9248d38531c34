package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// MaxGuardrails bounds a fleet's guardrails, the built-in ones included.
const MaxGuardrails = 500

var imageForm = regexp.MustCompile(`^[-a-zA-Z0-9._:/@${}]+$`)

func (f File) validate(definitions []definition, words guardrail.Vocabulary) field.ErrorList {
	var errs field.ErrorList
	for _, name := range slices.Sorted(maps.Keys(f.Overrides)) {
		at, override := field.NewPath("overrides").Key(name), f.Overrides[name]
		errs = slices.Concat(errs, override.validate(at, name, definitions, words), guardrail.ValidateExemptions(at.Child("exempt"), override.Exempt, words))
		if override.Placement != nil {
			errs = append(errs, override.Placement.Validate(at.Child("placement"))...)
		}
	}
	return slices.Concat(errs,
		f.Names.withDefaults().validate(field.NewPath("names")),
		f.ClusterSelector.Validate(field.NewPath("clusterSelector")),
		f.Hosted.validate(field.NewPath("hosted")),
		f.validateVocabulary(words),
		f.Native.validate(field.NewPath("native"), words),
		validateRings(field.NewPath("rings"), f.Rings, definitions, words),
		f.TLS.validate(field.NewPath("tls")))
}

func (h *Hosted) validate(at *field.Path) field.ErrorList {
	if h == nil {
		return nil
	}
	errs := h.ManagementClusters.Validate(at.Child("managementClusters"))
	if h.Package != "" && !imageForm.MatchString(h.Package) {
		errs = append(errs, field.Invalid(at.Child("package"), h.Package, "is no image reference"))
	}
	return errs
}

func (n Names) validate(at *field.Path) field.ErrorList {
	namespace := validation.IsDNS1123Label(n.Namespace)
	if slices.Contains([]string{"default", "openshift", "kube-system", "kube-public", "kube-node-lease"}, n.Namespace) {
		namespace = append(namespace, "belongs to the cluster; guardbee takes over its namespace and closes it to customers, so give it one of its own")
	}
	return slices.Concat(
		guardrail.Complaints(at.Child("namespace"), n.Namespace, namespace),
		guardrail.Complaints(at.Child("server"), n.Server, validation.IsDNS1035Label(n.Server)),
		guardrail.Complaints(at.Child("secret"), n.Secret, validation.IsDNS1123Label(n.Secret)),
		guardrail.Complaints(at.Child("prefix"), n.Prefix, validation.IsDNS1123Label(n.Prefix+"a")),
		validation.IsFullyQualifiedDomainName(at.Child("domain"), n.Domain),
		guardrail.Complaints(at.Child("sets"), n.Sets, validation.IsDNS1123Label(n.Sets)))
}

// unusedClasses are likely to be misspelt built-in ones, and the real one would stay as it is.
func (f File) unusedClasses(definitions []definition) (errs field.ErrorList) {
	var guardrails []guardrail.Guardrail
	for _, d := range definitions {
		guardrails = append(guardrails, d.Guardrail)
	}
	inUse := f.classesInUse(guardrails)
	for _, name := range slices.Sorted(maps.Keys(f.Classes)) {
		if !slices.Contains(inUse, name) {
			errs = append(errs, notBuiltIn(name, "an exemption that names it"))
		}
	}
	return errs
}

func notBuiltIn(class, need string) *field.Error {
	builtIn := strings.Join(slices.Sorted(maps.Keys(webhooks.Vocabulary().Classes)), ", ")
	return field.Invalid(field.NewPath("classes").Key(class), class, fmt.Sprintf("is no built-in class (%s); a new class needs %s", builtIn, need))
}

func (f File) validateVocabulary(words guardrail.Vocabulary) field.ErrorList {
	errs := append(f.Params.Validate(field.NewPath("params"), webhooks.Vocabulary().Params), guardrail.ValidateVariables(field.NewPath("variables"), f.Variables)...)
	for i, own := range f.Variables {
		if slices.ContainsFunc(webhooks.Vocabulary().Variables, func(v guardrail.Variable) bool { return v.Name == own.Name }) {
			errs = append(errs, field.Invalid(field.NewPath("variables").Index(i).Child("name"), own.Name, "is taken: the built-in guardrails share a variable of that name"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Classes)) {
		at, change := field.NewPath("classes").Key(name), f.Classes[name]
		errs = slices.Concat(errs, validateCallers(at.Child("extend"), change.Extend, words),
			validateCallers(at.Child("replace"), replacement(change.Replace, nil), words))
		if webhooks.Vocabulary().Classes[name] == nil && change.Replace == nil {
			errs = append(errs, notBuiltIn(name, "replace, and an exemption that names it"))
		}
	}
	at := field.NewPath("managedNamespaces")
	lists := map[string][]string{"extend": f.ManagedNamespaces.Extend, "replace": replacement(f.ManagedNamespaces.Replace, nil)}
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		patterns := lists[key]
		errs = append(errs, guardrail.ValidateNamespaces(at.Child(key), patterns)...)
		if i := slices.IndexFunc(patterns, guardrail.StandsForList); i >= 0 {
			errs = append(errs, field.Invalid(at.Child(key).Index(i), patterns[i], "cannot stand in the definition of "+guardrail.Managed))
		}
	}
	return errs
}

func validateCallers(at *field.Path, list []guardrail.Callers, words guardrail.Vocabulary) field.ErrorList {
	var errs field.ErrorList
	for i, callers := range list {
		errs = append(errs, callers.Validate(at.Index(i), words)...)
	}
	return errs
}

func (s Switch) validate(at *field.Path, name string, definitions []definition, words guardrail.Vocabulary) field.ErrorList {
	i := slices.IndexFunc(definitions, func(d definition) bool { return d.Name == name })
	if i < 0 {
		return field.ErrorList{field.Invalid(at, name, "is no guardrail; `guardbee list` shows their names")}
	}
	defaults := words.Params.With(definitions[i].Params)
	errs := append(s.Mode.Validate(at.Child("mode")), s.Params.Validate(at.Child("params"), defaults)...)
	for _, param := range slices.Sorted(maps.Keys(s.Params)) {
		if _, known := defaults[param]; !known {
			errs = append(errs, field.NotSupported(at.Child("params").Key(param), param, slices.Sorted(maps.Keys(defaults))))
		}
	}
	return errs
}

func (n Native) validate(at *field.Path, words guardrail.Vocabulary) field.ErrorList {
	errs := slices.Concat(n.MinVersion.Validate(at.Child("minVersion")), n.OnlyWhere.Validate(at.Child("onlyWhere")),
		validateCallers(at.Child("maintainers"), n.Maintainers, words))
	if ordinal := n.MinVersion.Ordinal(); ordinal >= 0 && ordinal < firstWithPolicies.Ordinal() {
		errs = append(errs, field.Invalid(at.Child("minVersion"), n.MinVersion, "releases before "+string(firstWithPolicies)+" serve no policies"))
	}
	if n.OnlyWhere != nil && !slices.ContainsFunc(n.OnlyWhere.Requirements(), func(r guardrail.Requirement) bool {
		return !r.Negative() && r.Key != guardrail.VersionLabel
	}) {
		errs = append(errs, field.Forbidden(at.Child("onlyWhere"),
			"must require a label that you set once a cluster has its policies; otherwise the webhooks would go before the policies are in force"))
	}
	return errs
}

func validateRings(at *field.Path, rings []Ring, definitions []definition, words guardrail.Vocabulary) field.ErrorList {
	var errs field.ErrorList
	for i, ring := range rings {
		at := at.Index(i)
		errs = slices.Concat(errs, ring.Selector.Validate(at.Child("selector")),
			guardrail.Complaints(at.Child("name"), ring.Name, validation.IsDNS1123Label(ring.Name)))
		if slices.ContainsFunc(rings[:i], func(earlier Ring) bool { return earlier.Name == ring.Name }) {
			errs = append(errs, field.Duplicate(at.Child("name"), ring.Name))
		}
		switch last, selects := i == len(rings)-1, len(ring.Selector.Requirements()) > 0; {
		case last && selects:
			errs = append(errs, field.Forbidden(at.Child("selector"), "the last ring takes every other cluster; add a ring with no selector after this one"))
		case !last && !selects:
			errs = append(errs, field.Required(at.Child("selector"), "only the last ring has none"))
		}
		if ring.Image != "" && !imageForm.MatchString(ring.Image) {
			errs = append(errs, field.Invalid(at.Child("image"), ring.Image, "is no image reference"))
		}
		for _, name := range slices.Sorted(maps.Keys(ring.Overrides)) {
			errs = append(errs, ring.Overrides[name].validate(at.Child("overrides").Key(name), name, definitions, words)...)
		}
	}
	return errs
}

func validateDefinitions(definitions []definition, words guardrail.Vocabulary) []error {
	var errs []error
	names, paths := map[string]definition{ProtectionName: {builtIn: true}}, map[string]string{}
	for _, d := range definitions {
		list := append(d.Validate(d.at, words), d.ValidateNoLockout(d.at)...)
		path := d.WithDefaults().Webhook.Path
		switch first, taken := names[d.Name]; {
		case taken && first.builtIn:
			list = append(list, field.Invalid(d.at.Child("name"), d.Name, "duplicate name: a built-in guardrail has it. Choose another, and switch that one off under overrides"))
		case taken:
			list = append(list, field.Invalid(d.at.Child("name"), d.Name, "duplicate name: it is also defined in "+first.source.file))
		case paths[path] != "":
			list = append(list, field.Invalid(d.at.Child("webhook", "path"), path, "duplicate path: "+paths[path]+" has it"))
		default:
			names[d.Name], paths[path] = d, d.Name
		}
		errs = append(errs, d.source.explain(list)...)
	}
	return errs
}

// validatePlacements refuses two placements with one name and different clusters, since they would share objects.
func (f *Fleet) validatePlacements() error {
	first := map[string]*Guardrail{}
	for _, g := range f.Guardrails {
		id := g.Placement.ID()
		if other := first[id]; other == nil && !g.BuiltIn {
			first[id] = g
		} else if !g.BuiltIn && other.Placement.Gate().String() != g.Placement.Gate().String() {
			return fmt.Errorf("%s: the placements of %s and %s are both named %q, and select different clusters; change both, or rename one",
				g.definition.source.file, other.Name, g.Name, id)
		}
	}
	return nil
}
