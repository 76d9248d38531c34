// Package importer turns the policies of Kubernetes, Gatekeeper and Kyverno into guardrail files,
// and their tests into examples.
//
// Each format is read into rules. A rule becomes one guardrail for each of its selections, and each
// guardrail is loaded and tested before it is written.
package importer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// Options change every guardrail that is written.
type Options struct {
	// Mode replaces the policies' own actions, unless it is empty.
	Mode guardrail.Mode
	// ExceptManaged leaves out the managed namespaces, other than default.
	ExceptManaged bool
	// Drafts writes a guardrail without its check for each constraint of a Rego template.
	Drafts bool
}

// File is one guardrail as YAML.
type File struct {
	Name string
	Text []byte
}

type importer struct {
	Options
	*library
	kinds    kinds
	schemas  *apischema.Catalog
	report   *Report
	policies map[*document]*Policy
	drafts   []*draft
	// byContent finds the draft that a second copy of a policy would repeat.
	byContent map[string]*draft
	taken     map[string]bool
}

// Import reads files and folders. It returns an error only if it could not run; the report names all
// that was not carried over.
func Import(ctx context.Context, paths []string, stdin io.Reader, options Options) ([]File, *Report, error) {
	found, err := read(paths, stdin)
	if err != nil {
		return nil, nil, err
	}
	im := &importer{Options: options, library: found, report: &Report{}, policies: map[*document]*Policy{},
		byContent: map[string]*draft{}, taken: maps.Clone(builtInNames())}
	suites, tests := im.readSuites(), im.readKyvernoTests()
	im.kinds, im.schemas = learnKinds(im.documents), learnSchemas(im.documents)
	bindings, constraints := im.pairBindings("ValidatingAdmissionPolicy"), im.pairConstraints(suites)
	maps.Copy(bindings, im.pairBindings("MutatingAdmissionPolicy"))
	exceptions := im.readExceptions()
	for _, d := range im.documents {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		switch {
		case d.forTests:
		case d.is(admissionGroup, "ValidatingAdmissionPolicy"):
			im.convert(d, func(p *Policy) ([]rule, error) { return im.admissionPolicy(p, d, bindings[d]) })
		case d.is(templatesGroup, "ConstraintTemplate"):
			im.convert(d, func(p *Policy) ([]rule, error) { return im.constraintTemplate(p, d, constraints[d]) })
		case d.is(kyvernoCELGroup, "ValidatingPolicy", "NamespacedValidatingPolicy"):
			im.convert(d, func(p *Policy) ([]rule, error) { return im.validatingPolicy(p, d, exceptions) })
		case d.is(kyvernoGroup, "ClusterPolicy", "Policy"):
			im.convert(d, func(p *Policy) ([]rule, error) { return im.clusterPolicy(p, d, exceptions) })
		case d.is(admissionGroup, "MutatingAdmissionPolicy"), d.is(kyvernoCELGroup, "MutatingPolicy", "NamespacedMutatingPolicy"):
			im.convert(d, func(p *Policy) ([]rule, error) { return im.mutatingPolicy(p, d, bindings[d]) })
		case d.is(mutatorsGroup, "Assign", "AssignMetadata", "AssignImage", "ModifySet"):
			im.convert(d, func(*Policy) ([]rule, error) { return im.mutator(d) })
		case unsupported(d) != "":
			im.policy(d).lose("%s", unsupported(d))
		}
	}
	im.nameUnusedExceptions(exceptions)
	im.noteOverlaps()
	for _, s := range suites {
		im.addSuite(ctx, s)
	}
	for _, t := range tests {
		im.addKyvernoTest(ctx, t)
	}
	im.report.Unread, im.report.Skipped = im.unread, im.skipped
	if len(im.report.Policies)+len(im.unread) == 0 {
		return nil, nil, errors.New("found no policy of Kubernetes, Gatekeeper or Kyverno in " + strings.Join(paths, ", "))
	}
	files, err := im.write()
	im.report.total(im.drafts)
	return files, im.report, err
}

var builtInNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{config.ProtectionName: true}
	for _, g := range webhooks.All() {
		names[g.Name] = true
	}
	return names
})

// policy finds or begins a document's entry in the report.
func (im *importer) policy(d *document) *Policy {
	if im.policies[d] == nil {
		im.policies[d] = &Policy{Kind: d.Kind, Name: d.Metadata.Name, Place: d.Place}
		im.report.Policies = append(im.report.Policies, im.policies[d])
	}
	return im.policies[d]
}

func (im *importer) convert(d *document, rulesOf func(*Policy) ([]rule, error)) {
	p := im.policy(d)
	if d.Metadata.Name == "" {
		p.lose("it has no metadata.name")
		return
	}
	rules, err := rulesOf(p)
	if err != nil {
		p.lose("%v", err)
	}
	for _, r := range rules {
		if err := im.build(p, r); err != nil {
			p.lose("%s%v", r.label, err)
		}
	}
}

var (
	wrappers = map[schema.GroupKind]bool{
		{Group: "template.openshift.io", Kind: "Template"}:                        true,
		{Group: "hive.openshift.io", Kind: "SelectorSyncSet"}:                     true,
		{Group: "hive.openshift.io", Kind: "SyncSet"}:                             true,
		{Group: "policy.open-cluster-management.io", Kind: "Policy"}:              true,
		{Group: "policy.open-cluster-management.io", Kind: "ConfigurationPolicy"}: true,
		{Group: "work.open-cluster-management.io", Kind: "ManifestWork"}:          true,
	}
	mentionsPolicy = regexp.MustCompile(`kind"?: *["']?((Validating|Mutating)(Admission)?Policy|ConstraintTemplate|ClusterPolicy)|(constraints|mutations)\.gatekeeper\.sh/|(test\.gatekeeper\.sh|kyverno\.io)/v[0-9]`)
)

// unsupported says why an object that belongs to a policy engine is not carried over. It is empty for any other.
func unsupported(d *document) string {
	engine := d.group == kyvernoGroup || d.group == kyvernoCELGroup || d.group == "policies.kubewarden.io" || strings.HasSuffix(d.group, ".gatekeeper.sh")
	switch {
	case engine && strings.Contains(d.Kind, "Generating"):
		return generates
	case engine && strings.Contains(d.Kind, "ImageValidating"):
		return verifiesImages
	case d.is("config.gatekeeper.sh", "Config") && !bytes.Contains(d.Spec, []byte("excludedNamespaces")), d.group == "syncset.gatekeeper.sh":
		return "" // It only copies objects for Rego to read.
	case d.is("config.gatekeeper.sh", "Config"):
		return "Gatekeeper's own settings are not read; add the namespaces that it excludes to each guardrail's exceptNamespaces"
	case d.group == "expansion.gatekeeper.sh":
		return "expansion is not read; a guardrail on pods judges pod templates as its podTemplates says"
	case d.group == constraintsGroup, d.group == suiteGroup, d.Kind == "PolicyException":
		return ""
	case engine:
		return fmt.Sprintf("guardbee has nothing that does the work of a %s", d.Kind)
	case wrappers[schema.GroupKind{Group: d.group, Kind: d.Kind}] && mentionsPolicy.Match(d.JSON):
		return "it holds a policy, which import does not unpack; give that policy a file of its own"
	}
	return ""
}
