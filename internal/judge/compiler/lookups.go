package compiler

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// A look-up is a use of namespaceObject or of reads.NAME. No match condition can hold one: namespaceObject
// compiles there but is null, and only the server can read other objects.

// Lookups is what a guardrail needs of a cluster.
type Lookups struct {
	// Sources are those of its reads, by the key that its CEL has for each.
	Sources map[string]guardrail.Source
	// NamespacePaths are the parts of namespaceObject that it reads.
	NamespacePaths [][]string

	calls map[string]*tree.Node
	// These are about the logic's own clauses, so a check keeps its policy beside a mutation that reads.
	looksUp, readsObjects bool
}

// read gives the call that stands for reads.NAME. The call holds the expressions for the name and the
// namespace, so they see the same objects as the rule does, and the ratchet knows what they read.
func (x *expander) read(name string) (*tree.Node, error) {
	read, declared := x.reads[name]
	if !declared && len(x.reads) == 0 {
		return nil, fmt.Errorf("does not compile: declare %s under the guardrail's reads", name)
	} else if !declared {
		return nil, unknown("read", name, slices.Sorted(maps.Keys(x.reads)))
	} else if known, begun := x.calls[name]; known != nil {
		return known, nil
	} else if begun {
		return nil, fmt.Errorf("the read %s depends on itself", name)
	}
	x.calls[name] = nil
	argument := func(key, fixed string, computed guardrail.CEL) *tree.Node {
		if computed != "" {
			at := field.NewPath("reads").Key(name).Child(key)
			expanded := x.expand(at, computed)
			x.arguments = append(x.arguments, Authored{Field: at, Written: computed, Tree: expanded, Gives: Text})
			return tree.Of("string(_0)", expanded)
		} else if fixed != "" {
			return tree.Text(fixed)
		}
		return null
	}
	x.calls[name] = tree.New(tree.FunctionForm, tree.ReadFunction, tree.Name(tree.ClusterName), tree.Text(sourceKey(read)),
		argument("namespaceExpression", read.Namespace, read.NamespaceExpression), argument("nameExpression", read.Name, read.NameExpression))
	return x.calls[name], nil
}

// sourceKey says all about the source, because the engine takes calls that are written alike for the same.
func sourceKey(read guardrail.Read) string { return fmt.Sprintf("%#v", read.Source()) }

// findLookups works out what the guardrail needs of a cluster, once all its expressions are expanded.
func (l *Logic) findLookups(x *expander) {
	flow, usesNamespace := tree.Follow(), false
	for _, authored := range l.Authored {
		// A variable counts where it is used.
		if !authored.Tree.LooksUp() || authored.Field.Root().String() == "variables" {
			continue
		}
		flow.Use(authored.Tree)
		usesNamespace = usesNamespace || authored.Tree.Mentions(tree.NamespaceName)
		if authored.OfMutation == (l.written.Kind == guardrail.Mutating) || authored.Field.Root().String() == "exempt" {
			l.looksUp, l.readsObjects = true, l.readsObjects || authored.Tree.Mentions(tree.ClusterName)
		}
	}
	if usesNamespace {
		flow.Use(tree.Of("namespaceObject.metadata.name"))
		flow.Namespace.MarkVisited()
		l.NamespacePaths = pathsRead(flow.Namespace)
	}
	l.Authored, l.Sources, l.calls = append(l.Authored, x.arguments...), map[string]guardrail.Source{}, x.calls
	for _, name := range slices.Sorted(maps.Keys(x.calls)) {
		key, source := sourceKey(x.reads[name]), x.reads[name].Source()
		if flow.Reads[key] != nil {
			l.Sources[key] = source
		}
		if path := notKept(flow.Reads[key], source.Fields()); path != nil {
			x.fail(field.NewPath("reads").Key(name).Child("fields"), "lacks %s, which the guardrail reads", strings.Join(path, "."))
		}
	}
}

// pathsRead lists what must be kept of an object for an expression to give the same value. An empty path is all of it.
func pathsRead(read *tree.Place) (paths [][]string) {
	children := read.Children()
	if len(children) == 0 || read.Reads&^tree.Nullness != 0 || slices.ContainsFunc(children, func(p *tree.Place) bool { return !p.IsField() }) {
		return [][]string{{}}
	}
	for _, child := range children {
		for _, path := range pathsRead(child) {
			paths = append(paths, append([]string{child.Step}, path...))
		}
	}
	return paths
}

// notKept finds a field that is read by name, and would always be absent.
func notKept(read *tree.Place, kept guardrail.Fields) []string {
	if read == nil || kept == nil {
		return nil
	}
	for _, child := range read.Children() {
		if below, isKept := kept[child.Step]; child.IsField() && !isKept {
			return []string{child.Step}
		} else if child.IsField() {
			if path := notKept(child, below); path != nil {
				return append([]string{child.Step}, path...)
			}
		} else if path := notKept(child, kept); path != nil && child.Step != tree.EachValue {
			return path
		}
	}
	return nil
}

// ReadsNamespace reports whether the guardrail uses namespaceObject.
func (l *Lookups) ReadsNamespace() bool { return len(l.NamespacePaths) > 0 }

// AllSources lists what the guardrail reads, the namespace included, in a fixed order.
func (l *Lookups) AllSources() (sources []guardrail.Source) {
	if l.ReadsNamespace() {
		sources = append(sources, guardrail.NamespaceSource)
	}
	for _, key := range slices.Sorted(maps.Keys(l.Sources)) {
		sources = append(sources, l.Sources[key])
	}
	return sources
}

// onlyLooksUp is true of a rule that reads the cluster and neither object, such as a quota.
func onlyLooksUp(rule *tree.Node) bool {
	rule = withoutName(rule)
	return rule.LooksUp() && !rule.Mentions("object") && !rule.Mentions("oldObject")
}

// addLettingGo keeps a check from holding on to an object because the cluster has changed around it, or cannot be
// read. Whoever sends it, an update passes if it only removes finalizers or owners, unless the check is about those.
func (l *Logic) addLettingGo(c *Clause, check guardrail.Check) {
	if !l.looksUp || !slices.Contains(check.OperationsUnder(l.guardrail.Match), guardrail.Update) {
		return
	}
	own := tree.Follow(l.parsed[check.Rule()], l.parsed[check.Protects])
	metadata := own.Object.Named("metadata")
	if (own.Namespace.IsRead() || len(own.Reads) > 0) && !metadata.Named("finalizers").IsRead() && !metadata.Named("ownerReferences").IsRead() {
		c.add(Ratchet, tree.Not(tree.Named("onlyLetsGo", tree.And(operationIs(guardrail.Update), tree.Of(onlyLetsGo)))))
	}
}
