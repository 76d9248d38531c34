package kyvernocel

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// ContextEntry defines a variable.
type ContextEntry struct {
	Name     string `json:"name"`
	Variable *struct {
		Value    any    `json:"value"`
		JMESPath string `json:"jmesPath"`
		Default  any    `json:"default"`
	} `json:"variable"`
	ConfigMap *struct {
		Name      string `json:"name"`
		Namespace string `json:"namespace"`
	} `json:"configMap"`
	APICall         map[string]any `json:"apiCall"`
	ImageRegistry   any            `json:"imageRegistry"`
	GlobalReference any            `json:"globalReference"`
}

// scope is the variables that JMESPath can read. Kyverno loads one only when it is used.
type scope struct {
	names map[string]func() value
	// inVariable is true inside {{ }}, where request.object is the stored object of a delete.
	inVariable bool
	depth      int
}

func (s scope) with(name string, load func() value) scope {
	names := map[string]func() value{}
	maps.Copy(names, s.names)
	names[name], s.names = load, names
	return s
}

func (t *translator) withContext(s scope, entries []ContextEntry) scope {
	for _, entry := range entries {
		before := s
		s = s.with(entry.Name, func() value { return t.load(entry, before) })
	}
	return s
}

func (t *translator) load(entry ContextEntry, s scope) value {
	switch {
	case entry.ConfigMap != nil:
		return t.configMap(entry, s)
	case entry.APICall != nil:
		return t.apiCall(entry, s)
	case entry.ImageRegistry != nil:
		return t.refuse("it asks a registry about an image, which a guardrail cannot do")
	case entry.Variable == nil:
		return t.refuse("its variable %s is in Kyverno's global context; write it as one of the guardrail's reads", entry.Name)
	}
	var on *value
	if entry.Variable.Value != nil {
		on = new(t.resolve(entry.Variable.Value, s))
	}
	found := t.searchIn(on, entry.Variable.JMESPath, s)
	if entry.Variable.Default != nil {
		return either(and(not(found.fails), found.present), found.sure(), t.resolve(entry.Variable.Default, s))
	}
	return found.sure().failing(found.fails, not(found.present))
}

// searchIn evaluates a context entry's jmesPath, if it has one.
func (t *translator) searchIn(on *value, source string, s scope) value {
	if source == "" && on != nil {
		return *on
	}
	q := query{translator: t, scope: s}
	source = q.takeVariables(source)
	if on == nil {
		return q.search(source, nil)
	}
	return q.search(source, new(on.sure())).failing(on.fails)
}

func (t *translator) variable(name string, s scope) value {
	if load := s.names[name]; load != nil {
		return load()
	}
	account := func(part int) value {
		v := computed(tree.Of("request.userInfo.username.startsWith('system:serviceaccount:') ? request.userInfo.username.split(':')[_0] : ''", tree.Int(part)), textType)
		v.plain = true
		return v
	}
	switch name {
	case "": // Authors write "" for empty text, but it is a name.
		return constant(map[string]any{}).field(name)
	case "serviceAccountNamespace":
		return account(2)
	case "serviceAccountName":
		return account(3)
	}
	return t.refuse("it reads Kyverno's variable %s, which has no plain equivalent in CEL", name)
}

func structOf(fields map[string]*apischema.Type) *apischema.Type {
	return &apischema.Type{Struct: func() *apischema.Struct { return &apischema.Struct{Fields: fields} }}
}

var (
	textsType    = &apischema.Type{Items: textType}
	textMapType  = &apischema.Type{Values: textType}
	kindType     = structOf(map[string]*apischema.Type{"group": textType, "version": textType, "kind": textType, "resource": textType})
	requestTypes = map[string]*apischema.Type{"name": textType, "namespace": textType, "subResource": textType, "dryRun": booleanType,
		"kind": kindType, "resource": kindType, "requestKind": kindType, "requestResource": kindType,
		"userInfo": structOf(map[string]*apischema.Type{"username": textType, "uid": textType, "groups": textsType, "extra": {Values: textsType}})}
	// anyObjectType is what every kind has.
	anyObjectType = structOf(map[string]*apischema.Type{"apiVersion": textType, "kind": textType,
		"metadata": structOf(map[string]*apischema.Type{"name": textType, "namespace": textType, "labels": textMapType, "annotations": textMapType})})
)

func (t *translator) submitted() value {
	if t.Operation == guardrail.Delete {
		return constant(nil)
	}
	return computed(tree.Name("object"), t.object)
}

func (t *translator) request(name string, inVariable bool) value {
	switch stored := t.Operation == guardrail.Update || t.Operation == guardrail.Delete; {
	case name == "operation":
		return constant(string(t.Operation))
	case name == "object" && (!inVariable || t.Operation != guardrail.Delete):
		return t.submitted()
	case name == "object" || name == "oldObject" && stored:
		return computed(tree.Name("oldObject"), t.object)
	case name == "oldObject":
		return constant(nil)
	case requestTypes[name] == nil:
		return t.refuse("it reads request.%s, which a guardrail's CEL lacks", name)
	}
	v := computed(tree.Name("request"), structOf(requestTypes)).field(name)
	if v.kind() == mapping {
		return v.sure()
	}
	return v
}

var (
	variablePattern = regexp.MustCompile(`\{\{(?:\{[^{}]*\}|[^{}])*\}\}`)
	// placeholder stands for a variable that has been translated.
	placeholder = regexp.MustCompile("\uE000(\\d+)\uE001")
	// otherSyntax is escapes, references, and the variables that Kyverno does not evaluate as JMESPath.
	otherSyntax = regexp.MustCompile(`\\\{\{|\{\{-|\{\{\s*@\s*\}\}|\$\(.[^ ]*\)|[\x{E000}\x{E001}]`)
)

// takeVariables replaces each {{ variable }} by a placeholder, from the inside out.
func (q *query) takeVariables(written string) string {
	if found := otherSyntax.FindString(written); found != "" {
		q.refuse("it has %q, which import does not translate", found)
	}
	for q.goesOn() && variablePattern.MatchString(written) {
		written = variablePattern.ReplaceAllStringFunc(written, func(variable string) string {
			within := *q
			within.scope.inVariable = true
			q.inner = append(q.inner, within.search(variable[2:len(variable)-2], nil).required())
			return "\uE000" + strconv.Itoa(len(q.inner)-1) + "\uE001"
		})
	}
	return written
}

func (q query) placed(match string) value {
	i, err := strconv.Atoi(strings.Trim(match, "\uE000\uE001"))
	if err != nil || i >= len(q.inner) {
		return q.refuse("it has a character of Unicode's private use area")
	}
	return q.inner[i]
}

// interpolated is text with the variables of its placeholders written into it.
func (q query) interpolated(written string) value {
	at := placeholder.FindStringIndex(written)
	if at == nil || !q.goesOn() {
		return constant(written)
	}
	variable, rest := q.asText(q.placed(written[at[0]:at[1]])), q.interpolated(written[at[1]:])
	return variable.then(func(variable value) value {
		return rest.then(func(rest value) value { return q.concatenate(q.concatenate(constant(written[:at[0]]), variable), rest) })
	}).failing(variable.fails, rest.fails)
}

func (t *translator) concatenate(a, b value) value {
	first, _ := a.constant.(string)
	second, _ := b.constant.(string)
	switch {
	case !t.goesOn(a.node, b.node):
		return constant("")
	case a.known && b.known:
		return constant(first + second)
	case a.known && first == "":
		return b
	case b.known && second == "":
		return a
	}
	both := computed(tree.Of("_0 + _1", a.node, b.node), textType)
	both.plain = a.plain && b.plain
	return both
}

// resolve fills in the variables of any part of a rule.
func (t *translator) resolve(written any, s scope) value {
	if s.depth++; s.depth > maxDepth {
		return t.refuse("it is nested more than %d levels deep", maxDepth)
	}
	var keys []string
	var entries []value
	switch written := written.(type) {
	case string:
		q := query{translator: t, scope: s}
		if written = q.takeVariables(written); written != "" && placeholder.FindString(written) == written {
			return q.placed(written)
		}
		return q.interpolated(written)
	case []any:
		entries = each(written, func(entry any) value { return t.resolve(entry, s) })
	case map[string]any:
		keys = append([]string{}, slices.Sorted(maps.Keys(written))...)
		entries = each(keys, func(key string) value { return t.resolve(written[t.fixed(key)], s) })
	default:
		return constant(written)
	}
	return t.composed(keys, entries)
}

// composed is a mapping or, with nil for its keys, a list.
func (t *translator) composed(keys []string, entries []value) value {
	fails := each(entries, func(entry value) *tree.Node { return entry.fails })
	if !slices.ContainsFunc(entries, func(entry value) bool { return !entry.known }) {
		fields := map[string]any{}
		for i, key := range keys {
			fields[key] = entries[i].constant
		}
		if keys != nil {
			return constant(fields).failing(fails...)
		}
		return constant(each(entries, func(entry value) any { return entry.constant })).failing(fails...)
	} else if keys != nil {
		return computed(mapOf(keys, entries, t.nodeOf), mappingType).failing(fails...)
	}
	v := computed(nil, listType).failing(fails...)
	v.entries = entries
	return v
}

// fixed refuses a key that has a variable.
func (t *translator) fixed(key string) string {
	if strings.Contains(key, "{{") {
		t.refuse("it has a variable in the key %q", key)
	}
	return key
}
