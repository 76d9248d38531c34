package guardrail

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Read is an object of the cluster, or null if it does not exist. With no name, it is a list of objects.
type Read struct {
	// APIGroup is empty for the core group.
	APIGroup string `yaml:"apiGroup,omitempty"`
	// APIVersion defaults to v1.
	APIVersion string `yaml:"apiVersion,omitempty"`
	// Resource is the plural, such as configmaps.
	Resource string `yaml:"resource" jsonschema:"required"`
	// Namespace is left out for a resource that has none, and for a list of every namespace.
	Namespace string `yaml:"namespace,omitempty"`
	// NamespaceExpression works the namespace out from the request.
	NamespaceExpression CEL    `yaml:"namespaceExpression,omitempty"`
	Name                string `yaml:"name,omitempty"`
	// NameExpression works the name out from the request.
	NameExpression CEL `yaml:"nameExpression,omitempty"`
	// Fields are the only ones that are kept, besides the name and the namespace. A list needs them.
	Fields []string `yaml:"fields,omitempty,flow"`
}

// Source is the objects that a read can give, whatever the request is.
type Source struct {
	Resource schema.GroupVersionResource
	// Namespace and Name are empty unless they are the same for every request.
	Namespace, Name string
	Access          Access
	// fields has one on each line, so that sources can be compared.
	fields string
}

// Access is how the server gets at a source.
type Access int

// The kinds of access.
const (
	// Fetched is one object that depends on the request, and is asked for each time.
	Fetched Access = iota
	// Watched is one object that is the same for every request.
	Watched
	// Listed is a list, which is watched too.
	Listed
	// OwnNamespace is namespaceObject.
	OwnNamespace
)

// NamespaceSource is where namespaceObject comes from.
var NamespaceSource = Source{Resource: schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}, Access: OwnNamespace}

// Source is what the read draws on.
func (r Read) Source() Source {
	s := Source{Resource: schema.GroupVersionResource{Group: r.APIGroup, Version: cmp.Or(r.APIVersion, "v1"), Resource: r.Resource},
		Namespace: r.Namespace, Name: r.Name, fields: strings.Join(slices.Sorted(slices.Values(r.Fields)), "\n")}
	if r.Name == "" && r.NameExpression == "" {
		s.Access = Listed
	} else if r.NameExpression+r.NamespaceExpression == "" {
		s.Access = Watched
	}
	return s
}

// Fields are those that the source's objects keep.
func (s Source) Fields() Fields {
	if s.fields == "" {
		return nil
	}
	kept := IdentityFields()
	for text := range strings.SplitSeq(s.fields, "\n") {
		if path := splitField(text); path != nil {
			kept.Add(path...)
		}
	}
	return kept
}

// Permission is what the server needs in order to read the source.
func (s Source) Permission() rbacv1.PolicyRule {
	rule := rbacv1.PolicyRule{APIGroups: []string{s.Resource.Group}, Resources: []string{s.Resource.Resource}, Verbs: []string{"get", "list", "watch"}}
	if s.Name != "" {
		rule.ResourceNames = []string{s.Name}
	}
	switch s.Access {
	case Fetched:
		rule.Verbs = rule.Verbs[:1]
	case Listed:
		rule.Verbs = rule.Verbs[1:]
	}
	return rule
}

// Describe names one of the source's objects, or a list of them.
func (s Source) Describe(namespace, name string) string {
	text := strings.TrimSuffix(s.Resource.GroupResource().String()+"/"+name, "/")
	if namespace != "" {
		text += " in " + namespace
	}
	return text
}

func validateReads(at *field.Path, reads map[string]Read) (errs field.ErrorList) {
	for _, name := range slices.Sorted(maps.Keys(reads)) {
		if !identifierForm.MatchString(name) {
			errs = append(errs, field.Invalid(at.Key(name), name, identifierRule))
		}
		errs = append(errs, reads[name].validate(at.Key(name))...)
	}
	return errs
}

func (r Read) validate(at *field.Path) (errs field.ErrorList) {
	check := func(key, value string, complaints func(string) []string) {
		if value != "" {
			errs = append(errs, Complaints(at.Child(key), value, complaints(value))...)
		}
	}
	forbid := func(wrong bool, key, why string) {
		if wrong {
			errs = append(errs, field.Forbidden(at.Child(key), why))
		}
	}
	check("apiGroup", r.APIGroup, validation.IsDNS1123Subdomain)
	check("apiVersion", r.APIVersion, validation.IsDNS1035Label)
	check("namespace", r.Namespace, validation.IsDNS1123Label)
	check("name", r.Name, content.IsPathSegmentName)
	// In an API server's URLs, watch and proxy are verbs, and what follows them is the resource.
	forbid(len(validation.IsDNS1035Label(r.Resource)) > 0 || r.Resource == "watch" || r.Resource == "proxy", "resource",
		"must be one resource's plural in lower case, such as configmaps, with no subresource")
	forbid(r.Name != "" && r.NameExpression != "", "nameExpression", "goes in place of name")
	forbid(r.Namespace != "" && r.NamespaceExpression != "", "namespaceExpression", "goes in place of namespace")
	source := r.Source()
	if source.Access == Listed && len(r.Fields) == 0 {
		errs = append(errs, field.Required(at.Child("fields"), "the server keeps a list in memory, so name the fields that the rule reads, such as [spec.host]"))
	}
	for i, text := range r.Fields {
		if splitField(text) == nil {
			return append(errs, field.Invalid(at.Child("fields").Index(i), text, "must be a path, such as spec.host, spec.rules[*].host or metadata.labels['example.com/team']"))
		}
	}
	forbid(r.APIGroup == "" && r.Resource == "secrets" || r.APIGroup == "oauth.openshift.io" || strings.HasSuffix(r.Resource, "tokens"), "resource",
		"holds secrets or tokens, and a message could leak them")
	for _, secret := range secretFields[source.Resource.GroupResource().String()] {
		forbid(source.Fields().Touches(splitField(secret)...), "fields", "must be given, and must leave out "+secret+": it can hold a secret, and a message could leak that")
	}
	return errs
}

const lastApplied = "metadata.annotations['kubectl.kubernetes.io/last-applied-configuration']"

// secretFields are where OpenShift keeps private keys and pull secrets outside Secrets.
var secretFields = map[string][]string{
	"routes.route.openshift.io":                           {"spec.tls.key", lastApplied},
	"machineconfigs.machineconfiguration.openshift.io":    {"spec.config", lastApplied},
	"controllerconfigs.machineconfiguration.openshift.io": {"spec.internalRegistryPullSecret"},
}
