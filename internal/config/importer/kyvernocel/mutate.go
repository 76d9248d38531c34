package kyvernocel

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Mutation is what a rule or a foreach changes.
type Mutation struct {
	PatchStrategicMerge any              `json:"patchStrategicMerge"`
	PatchesJSON6902     string           `json:"patchesJson6902"`
	ForEach             []MutationOfEach `json:"foreach"`
}

// MutationOfEach patches the object once for each entry of a list.
type MutationOfEach struct {
	Gate
	Mutation
	List  string `json:"list"`
	Order string `json:"order"`
}

// patcher gathers a rule's mutations.
type patcher struct {
	*translator
	steps []step
	// applies must be true for any of them to be made.
	applies *tree.Node
}

type step struct {
	guardrail.Mutation
	when *tree.Node
}

// place is a path, with how CEL reads what is there.
type place struct {
	path guardrail.Path
	value
	scope scope
	// when is about the entry of the path's [*].
	when *tree.Node
	// each is the foreach whose entry the path has not yet reached.
	each *MutationOfEach
}

func (at place) field(name string) place {
	at.path, at.value = at.path.Field(name), at.value.field(name)
	return at
}

// Mutations gives the mutations that change what the rule does. There are none if it leaves every such request alone.
func Mutations(gate Gate, mutation Mutation, request Request) ([]guardrail.Mutation, Needs, error) {
	p := &patcher{translator: newTranslator(request)}
	root := place{value: p.submitted(), scope: p.withContext(scope{}, gate.Context), when: tree.True}
	if p.applies = and(request.Applies, p.met(gate.Preconditions, root.scope)); same(p.applies, tree.False) {
		return nil, p.Needs, p.err
	}
	p.patch(mutation, root)
	for _, one := range mutation.ForEach {
		if root.each = &one; len(one.ForEach) > 0 {
			p.refuse("it mutates in a foreach inside another")
		}
		p.patch(one.Mutation, root)
	}
	var mutations []guardrail.Mutation
	for _, s := range p.steps {
		if when := and(p.applies, s.when); !same(when, tree.False) {
			if !same(when, tree.True) {
				s.When = p.print(when)
			}
			mutations = append(mutations, s.Mutation)
		}
	}
	return mutations, p.Needs, p.err
}

func (p *patcher) met(preconditions any, s scope) *tree.Node {
	result := p.conditions(preconditions, s)
	return and(p.succeeds(result.fails), result.holds)
}

func (p *patcher) succeeds(fails *tree.Node) *tree.Node {
	if !same(fails, tree.False) && !p.ErrorsAdmit {
		p.note("where its JMESPath is an error, as for an absent field with no || default, Kyverno refuses the request, and the guardrail leaves that field alone")
	}
	return not(fails)
}

func (p *patcher) patch(mutation Mutation, root place) {
	if mutation.PatchStrategicMerge != nil {
		p.merge(root, mutation.PatchStrategicMerge)
	}
	var operations []struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	if text, err := yaml.YAMLToJSON([]byte(mutation.PatchesJSON6902)); err != nil || strictjson.UnmarshalCaseSensitivePreserveInts(text, &operations) != nil {
		p.refuse("its JSON patch is not a list of add, replace and remove until its variables are filled in")
	}
	for _, operation := range operations {
		p.jsonPatch(root, operation.Op, operation.Path, operation.Value)
	}
}

// write adds a mutation. The key is the field of guardrail.Mutation that takes the path.
func (p *patcher) write(at place, key func(*guardrail.Mutation) *guardrail.Path, v *value) {
	if at.each != nil {
		p.refuse("its foreach changes something other than the entry at hand")
	}
	s := step{when: at.when}
	*key(&s.Mutation) = at.path
	switch {
	case v == nil:
	case v.known && !v.isNull():
		s.Value = &guardrail.Param{Value: v.constant}
	default:
		node := p.nodeOf(*v)
		if s.Default == "" && grows(node, at.value) {
			p.refuse("it builds %s from itself, and an API server may apply a guardrail's mutation twice", at.path)
		}
		s.ValueExpression = p.print(node)
	}
	if v != nil {
		s.when = and(s.when, p.succeeds(v.fails))
	}
	p.steps = append(p.steps, s)
}

func toDefault(m *guardrail.Mutation) *guardrail.Path { return &m.Default }
func toSet(m *guardrail.Mutation) *guardrail.Path     { return &m.Set }
func toAdd(m *guardrail.Mutation) *guardrail.Path     { return &m.Add }
func toRemove(m *guardrail.Mutation) *guardrail.Path  { return &m.Remove }

// grows is true of a value that makes longer or other text from what is at its own place.
func grows(node *tree.Node, own value) bool {
	return own.node != nil && own.kind() != list && node.Find(func(n *tree.Node) bool {
		return (n.Is(tree.OperatorForm, operators.Add) || n.Is(tree.MethodForm, "replace")) && n.Find(func(read *tree.Node) bool {
			return same(read, own.node) || own.optional != nil && same(read, own.optional)
		}) != nil
	}) != nil
}

// entry is each entry of the list at a place.
func (p *patcher) entry(at place) place {
	if at.node != nil && at.node.Mentions("item") && !same(at.when, tree.True) {
		p.refuse("it has conditions on the entries of two lists inside each other")
	}
	item := computed(tree.Name("item"), nil)
	if at.typ != nil {
		item.typ = at.typ.Items
	}
	at.path, at.value = at.path+guardrail.EachEntry, item
	return at
}

// element is the entry of a foreach, if the place is its list or one of them.
func (p *patcher) element(at place) place {
	listed := query{translator: p.translator, scope: at.scope}.search(at.each.List, nil)
	loops := p.itemsOf(listed).loops
	isOwn := listed.choice == nil && len(loops) == 1 && same(loops[0].where, tree.True) && at.node != nil &&
		(same(loops[0].over, at.orValue(tree.List())) || same(loops[0].over, allContainers) && isContainers(at.name))
	if !isOwn {
		p.refuse("its foreach is over %s, and it changes %s", at.each.List, at.path)
	}
	one := p.entry(at)
	one.each, one.scope = nil, p.withContext(withElement(at.scope, one.value, 0), at.each.Context)
	one.when = and(one.when, p.met(at.each.Preconditions, one.scope))
	return one
}

func (p *patcher) jsonPatch(at place, operation, pointer string, written any) {
	steps := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	appends := slices.Contains([]string{"-", "-1"}, steps[len(steps)-1])
	if appends {
		steps = steps[:len(steps)-1]
	}
	for _, name := range steps {
		switch name = strings.NewReplacer("~1", "/", "~0", "~").Replace(name); {
		case strings.ReplaceAll(name, " ", "") == "{{elementIndex}}" && at.each != nil:
			at = p.element(at)
		case strings.Trim(name, "-0123456789") == "" || len(steps) > maxDepth:
			p.refuse("its JSON patch of %s picks an entry of a list by its position", pointer)
			return
		default:
			at = at.field(p.fixed(name))
		}
	}
	v := p.resolve(written, at.scope)
	switch {
	case operation == "add" && appends:
		p.note("it appends only what the list lacks, where a JSON patch would repeat it")
		p.write(at, toAdd, new(p.composed(nil, []value{v})))
	case operation == "remove" && !appends:
		p.write(at, toRemove, nil)
	case operation == "replace" && !appends:
		at.when = and(at.when, at.present)
		p.write(at, toSet, &v)
	case operation == "add" && !strings.HasSuffix(string(at.path), guardrail.EachEntry):
		p.write(at, toSet, &v)
	default:
		p.refuse("its JSON patch has %q for %s, which no mutation does", operation, pointer)
	}
}
