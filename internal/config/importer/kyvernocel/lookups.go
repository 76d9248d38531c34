package kyvernocel

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func (t *translator) configMap(entry ContextEntry, s scope) value {
	return t.read(entry.Name, guardrail.Read{Resource: "configmaps"}, t.resolve(cmp.Or(entry.ConfigMap.Namespace, "default"), s), t.resolve(entry.ConfigMap.Name, s))
}

// objectPath is that of one object: its group, version, namespace, resource and name.
var objectPath = regexp.MustCompile(`^/(?:api|apis/([a-z0-9.-]+))/(v\w+)(?:/namespaces/([^/?]+))?/([a-z0-9]+)/([^/?]+)$`)

func (t *translator) apiCall(entry ContextEntry, s scope) value {
	call := func(key string) string { text, _ := entry.APICall[key].(string); return text }
	q := query{translator: t, scope: s}
	path := objectPath.FindStringSubmatch(q.takeVariables(call("urlPath")))
	if path == nil || cmp.Or(call("method"), "GET") != "GET" || entry.APICall["service"] != nil || entry.APICall["default"] != nil {
		return t.refuse("its variable %s is from an API call that does not simply get one object; a guardrail's reads can list objects, if you write that yourself", entry.Name)
	}
	namespace, name := q.interpolated(path[3]), q.interpolated(path[5])
	if path[1] == "" && path[4] == "namespaces" && name.node != nil && (same(name.node, tree.Of("request.namespace")) || same(name.node, tree.Of("object.metadata.namespace"))) {
		return t.searchIn(new(computed(tree.Name("namespaceObject"), t.typeOf("", "v1", "namespaces"))), call("jmesPath"), s).required()
	}
	found := t.read(entry.Name, guardrail.Read{APIGroup: path[1], APIVersion: path[2], Resource: path[4]}, namespace, name)
	return t.searchIn(&found, call("jmesPath"), s).required()
}

func (t *translator) typeOf(group, version, resource string) *apischema.Type {
	for _, served := range t.Schemas.Serving(group, resource) {
		if served.Version == version {
			return served.Type
		}
	}
	return nil
}

var notInName = regexp.MustCompile(`\W|^\d|^$`)

// read adds a look-up to the guardrail. An object that is not there is an error in Kyverno.
func (t *translator) read(variable string, read guardrail.Read, namespace, name value) value {
	if read.Resource == "secrets" {
		return t.refuse("it reads a Secret, which guardbee's server would have to be allowed to read on every cluster")
	}
	place := func(v value) (string, guardrail.CEL) {
		if fixed, isText := v.constant.(string); isText {
			return fixed, ""
		}
		node := withShortNames(t.nodeOf(v))
		if node.Find(func(n *tree.Node) bool {
			return n.Form == tree.NameForm && (n.Text == "item" || n.Text == "reads" || notInName.MatchString(n.Text))
		}) != nil {
			t.refuse("it looks up an object for each entry of a list, or by what another look-up found")
		}
		return "", guardrail.CEL(node.String())
	}
	read.Namespace, read.NamespaceExpression = place(namespace)
	read.Name, read.NameExpression = place(name)
	if t.Reads == nil {
		t.Reads = map[string]guardrail.Read{}
	}
	key := notInName.ReplaceAllString(variable, "_")
	isAnother := func(known guardrail.Read) bool { return known.Resource != "" && !reflect.DeepEqual(known, read) }
	for i := 2; isAnother(t.Reads[key]) || isAnother(t.Known[key]); i++ {
		key = fmt.Sprint(notInName.ReplaceAllString(variable, "_"), i)
	}
	t.Reads[key] = read
	found := computed(tree.New(tree.FieldForm, key, tree.Name("reads")), t.typeOf(read.APIGroup, cmp.Or(read.APIVersion, "v1"), read.Resource))
	return found.failing(namespace.fails, name.fails, tree.Of("_0 == null", found.node))
}
