package compiler

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// These facts cannot fail, though the API server leaves empty fields out of `request`. They have no optional
// fields, which the oldest API servers with match conditions lack.
var (
	userName    = fact("user", "has(request.userInfo.username) ? request.userInfo.username : ''")
	userGroups  = fact("groups", "dyn(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])")
	namespace   = fact("ns", "has(request.namespace) ? request.namespace : ''")
	subresource = fact("subresource", "has(request.subResource) ? request.subResource : ''")
	// A collection delete has no request name, and nor may a create with generateName.
	objectName = fact("objectName", `has(request.name) && request.name != '' ? request.name :
		oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) :
		object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : ''`)
)

func fact(name, expression string) func() *tree.Node {
	return sync.OnceValue(func() *tree.Node { return tree.Named(name, tree.Of(expression)) })
}

var notInNames = regexp.MustCompile(`[^a-zA-Z0-9]+`)

// nameOf joins words into the name of a variable.
func nameOf(words ...string) string {
	return strings.Trim(notInNames.ReplaceAllString(strings.Join(words, "_"), "_"), "_")
}

func among[T ~string](subject *tree.Node, values ...T) *tree.Node {
	var texts []*tree.Node
	for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
		texts = append(texts, tree.Text(value))
	}
	switch len(texts) {
	case 0:
		return tree.False
	case 1:
		return tree.Of("_0 == _1", subject, texts[0])
	}
	return tree.Of("_0 in _1", subject, tree.List(texts...))
}

func operationIs(operations ...guardrail.Operation) *tree.Node {
	if len(operations) == 0 {
		return tree.True
	}
	return among(tree.Of("request.operation"), operations...)
}

func isPattern(text string) bool { return strings.Contains(text, "*") }

func exactNames(patterns []string) []string {
	return slices.DeleteFunc(slices.Clone(patterns), isPattern)
}

// matchesAny avoids regular expressions, which cost the API server far more.
func matchesAny(subject *tree.Node, patterns []string) *tree.Node {
	tests := []*tree.Node{among(subject, exactNames(patterns)...)}
	for _, pattern := range patterns {
		switch prefix, suffix, isWild := strings.Cut(pattern, "*"); {
		case !isWild:
		case pattern == "*":
			return tree.True
		case suffix == "":
			tests = append(tests, tree.Of("_0.startsWith(_1)", subject, tree.Text(prefix)))
		case prefix == "":
			tests = append(tests, tree.Of("_0.endsWith(_1)", subject, tree.Text(suffix)))
		default:
			tests = append(tests, tree.Of("_0.startsWith(_1) && _0.endsWith(_2) && size(_0) >= _3", subject, tree.Text(prefix), tree.Text(suffix), tree.Int(len([]rune(prefix+suffix)))))
		}
	}
	return tree.Or(tests...)
}

// managedTests spares each guardrail writing out the managed namespaces again.
var managedTests sync.Map

// inList is matchesAny for patterns that may stand for a list. The managed namespaces are named, so that they are written once.
func (l *Logic) inList(subject *tree.Node, patterns []string) *tree.Node {
	others := matchesAny(subject, l.words.Expand(slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return p == guardrail.Managed })))
	if !slices.Contains(patterns, guardrail.Managed) {
		return others
	}
	key := subject.Text + "," + strings.Join(l.words.ManagedNamespaces, ",")
	managed, known := managedTests.Load(key)
	if !known {
		managed, _ = managedTests.LoadOrStore(key, tree.Named(subject.Text+"IsManaged", matchesAny(subject, l.words.ManagedNamespaces)))
	}
	return tree.Or(managed.(*tree.Node), others)
}

// listed gives the tests that a name must all pass. An exception wins, except over a name that is written out in full.
func (l *Logic) listed(subject *tree.Node, listed, excepted []string) (tests []*tree.Node) {
	if len(listed) > 0 {
		tests = append(tests, l.inList(subject, listed))
	}
	if len(excepted) > 0 {
		tests = append(tests, tree.Or(among(subject, slices.DeleteFunc(exactNames(listed), guardrail.StandsForList)...), tree.Not(l.inList(subject, excepted))))
	}
	return tests
}

// scope gives the tests that a scope is made of. They are kept apart so that guardrails can share them.
func (l *Logic) scope(scope guardrail.Scope) []*tree.Node {
	return append([]*tree.Node{matchesRules(scope.Rules), operationIs(scope.Operations...)}, l.places(scope)...)
}

// places are the tests of a scope that the API server's own rules cannot express.
func (l *Logic) places(scope guardrail.Scope) []*tree.Node {
	return append(l.listed(namespace(), scope.Namespaces, scope.ExceptNamespaces), l.listed(objectName(), scope.Names, scope.ExceptNames)...)
}

func matchesRules(rules []guardrail.Rule) *tree.Node {
	if len(rules) == 0 {
		return tree.True
	}
	var tests []*tree.Node
	for _, rule := range rules {
		var subresources []string
		resourcesOf := map[string][]string{}
		for _, entry := range rule.Resources {
			resource, sub, _ := strings.Cut(entry, "/")
			subresources, resourcesOf[sub] = append(subresources, sub), append(resourcesOf[sub], resource)
		}
		var resources []*tree.Node
		for _, sub := range subresources {
			resources = append(resources, tree.And(matchesAny(tree.Of("request.resource.resource"), resourcesOf[sub]), matchesAny(subresource(), []string{sub})))
		}
		tests = append(tests, tree.And(among(tree.Of("request.resource.group"), rule.APIGroups...), matchesAny(tree.Of("request.resource.version"), rule.Versions()), tree.Or(resources...)))
	}
	return tree.Named(nameOf("is", rules[0].Resources[0]), tree.Or(tests...))
}

// labelled is true if an object meets a label selector.
func labelled(object *tree.Node, selector *guardrail.Selector) *tree.Node {
	var tests []*tree.Node
	for _, r := range selector.Requirements() {
		label := tree.Maybe(object, "metadata", "labels", r.Key)
		test := tree.Of("_0.hasValue()", label)
		if len(r.Values) > 0 {
			test = tree.And(test, among(tree.Of("_0.value()", label), r.Values...))
		}
		if r.Negative() {
			test = tree.Not(test)
		}
		tests = append(tests, test)
	}
	return tree.And(tests...)
}
