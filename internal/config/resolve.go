package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// DefaultRing is the one ring of a fleet that has configured none.
const DefaultRing = "default"

func (n Names) withDefaults() Names {
	return Names{
		Namespace: cmp.Or(n.Namespace, "openshift-validation-webhook"),
		Server:    cmp.Or(n.Server, "validation-webhook"),
		Secret:    cmp.Or(n.Secret, "webhook-cert"),
		Prefix:    cmp.Or(n.Prefix, "sre-"),
		Domain:    cmp.Or(n.Domain, "managed.openshift.io"),
		Sets:      cmp.Or(n.Sets, "guardbee"),
	}
}

func replacement[T any](replace *[]T, current []T) []T {
	if replace != nil {
		return *replace
	}
	return current
}

func vocabulary(file File) guardrail.Vocabulary {
	words := webhooks.Vocabulary()
	for name, change := range file.Classes {
		words.Classes[name] = slices.Concat(replacement(change.Replace, words.Classes[name]), change.Extend)
	}
	words.ManagedNamespaces = slices.Concat(replacement(file.ManagedNamespaces.Replace, words.ManagedNamespaces), file.ManagedNamespaces.Extend)
	words.Scales = file.Schemas.Scales
	words.Params, words.Variables = words.Params.With(file.Params), slices.Concat(words.Variables, file.Variables)
	if own := file.Names.withDefaults().Namespace; !slices.Contains(words.ManagedNamespaces, own) {
		words.ManagedNamespaces = append(words.ManagedNamespaces, own)
	}
	return words
}

// classesInUse lists the built-in classes, and the others that the file or these guardrails name.
func (f File) classesInUse(guardrails []guardrail.Guardrail) []string {
	uses := []guardrail.Exemption{{Callers: guardrail.Callers{Classes: slices.Collect(maps.Keys(webhooks.Vocabulary().Classes))}}}
	for _, g := range guardrails {
		uses = append(uses, g.Exemptions()...)
	}
	for _, override := range f.Overrides {
		uses = append(uses, override.Exempt...)
	}
	for _, e := range f.Exceptions {
		uses = append(uses, e.exemption())
	}
	for _, callers := range f.Native.Maintainers {
		uses = append(uses, guardrail.Exemption{Callers: callers})
	}
	return vocabulary(f).ClassesIn(uses)
}

// trusted lists the callers whose namespaces are reserved: the classes in use, guardbee's maintainers,
// and whoever is exempt from a built-in guardrail with no end date. It reads only what Delivered
// keeps, so that the server and the policies agree.
func (f File) trusted(definitions []definition) []guardrail.Callers {
	callers := append([]guardrail.Callers{{Classes: slices.Collect(maps.Keys(webhooks.Vocabulary().Classes))}}, f.Native.Maintainers...)
	for _, d := range definitions {
		override := f.Overrides[d.Name]
		if override.Enabled != nil && !*override.Enabled {
			continue
		}
		for _, e := range append(d.Exemptions(), override.Exempt...) {
			if d.builtIn && e.Until == "" {
				callers = append(callers, e.Callers)
			} else if len(e.Classes) > 0 {
				callers = append(callers, guardrail.Callers{Classes: e.Classes})
			}
		}
	}
	return callers
}

// resolve applies a valid file to valid definitions.
func resolve(file File, definitions []definition) *Fleet {
	f := &Fleet{
		Names:           file.Names.withDefaults(),
		ClusterSelector: cmp.Or(file.ClusterSelector, guardrail.Where(guardrail.In("api.openshift.com/managed", "true"))),
		Native:          file.Native,
		Rings:           file.Rings,
		TLS:             file.TLS,
		Exceptions:      file.Exceptions,
		Vocabulary:      vocabulary(file),
		file:            file,
	}
	f.Vocabulary.TrustedNamespaces = f.Vocabulary.NamespacesOf(file.trusted(definitions))
	f.Native.MinVersion = cmp.Or(f.Native.MinVersion, firstWithPolicies)
	if file.Hosted != nil {
		f.Hosted = &Hosted{cmp.Or(file.Hosted.ManagementClusters, ManagementClusters), file.Hosted.Package}
	}
	if len(f.Rings) == 0 {
		f.Rings = []Ring{{Name: DefaultRing}}
	}
	for _, d := range definitions {
		override := file.Overrides[d.Name]
		g := d.Guardrail
		g.Mode = cmp.Or(override.Mode, g.Mode)
		g.Params = g.Params.With(override.Params)
		g.Placement = *cmp.Or(override.Placement, &g.Placement)
		g.Exempt = slices.Concat(g.Exempt, override.Exempt)
		if _, vital := guardrail.Vital(g.WithDefaults().Match.Rules); vital && !d.builtIn {
			g.Exempt = append(g.Exempt, guardrail.Exemption{
				Callers: guardrail.Callers{Classes: []string{guardrail.ClassPlatform}},
				Scope:   guardrail.Scope{Namespaces: []string{f.Names.Namespace}},
				Reason:  "No guardrail may stop guardbee itself from running.",
			})
		}
		g.Webhook.Only = g.Webhook.Only || !d.builtIn && tooNewForOpenShift(g, f.Vocabulary)
		program := engine.New(g, f.Vocabulary)
		if program.Kinds = file.kinds; !d.builtIn {
			program.Locate = func(place string) string { return d.source.locate(d.at.Child(place).String()) }
		}
		f.Guardrails = append(f.Guardrails, &Guardrail{
			Program:    program,
			BuiltIn:    d.builtIn,
			Enabled:    override.Enabled == nil || *override.Enabled,
			definition: d,
			fields:     sync.OnceValue(func() map[string]bool { return fieldsOf(program) }),
		})
	}
	slices.SortFunc(f.Guardrails, func(a, b *Guardrail) int { return strings.Compare(a.Name, b.Name) })
	return f
}

// InRing is the fleet as one ring has it.
func (f *Fleet) InRing(ring Ring) *Fleet {
	inRing := *f
	if len(ring.Overrides) > 0 {
		file := f.file
		file.Overrides = map[string]Override{}
		maps.Copy(file.Overrides, f.file.Overrides)
		for name, change := range ring.Overrides {
			override := file.Overrides[name]
			override.Switch = Switch{Enabled: cmp.Or(change.Enabled, override.Enabled), Mode: cmp.Or(change.Mode, override.Mode),
				Params: override.Params.With(change.Params)}
			file.Overrides[name] = override
		}
		var definitions []definition
		for _, g := range f.Guardrails {
			definitions = append(definitions, g.definition)
		}
		inRing = *resolve(file, definitions)
	}
	inRing.Image, inRing.excluded = ring.Image, f.excluded
	return &inRing
}
