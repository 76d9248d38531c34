package budget_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/guardbee/guardbee/internal/judge/budget"
	"github.com/guardbee/guardbee/test/rig/load"
)

// apiServer is the API server's own environment, with its cost tracker.
var apiServer = sync.OnceValues(func() (*cel.Env, error) {
	return environment.MustBaseEnvSet(version.MajorMinor(1, 29)).NewExpressionsEnv().Extend(
		cel.Variable("object", cel.DynType), cel.Variable("oldObject", cel.DynType), cel.Variable("request", cel.DynType))
})

type fields = map[string]any

// tracked evaluates an expression, and returns what the API server would charge.
type tracked func(object, oldObject any) (ref.Val, int)

func compile(expression string) (tracked, error) {
	env, err := apiServer()
	if err != nil {
		return nil, err
	}
	checked, problems := env.Compile(expression)
	if problems.Err() != nil {
		return nil, problems.Err()
	}
	program, err := env.Program(checked)
	return func(object, oldObject any) (ref.Val, int) {
		result, details, _ := program.Eval(fields{"object": object, "oldObject": oldObject, "request": fields{
			"operation": "UPDATE", "userInfo": fields{"username": "customer", "groups": []any{"a", "system:authenticated"}}}})
		return result, int(*details.ActualCost())
	}, err
}

func fitsOf(t testing.TB, limit int, expressions ...string) string {
	t.Helper()
	var total budget.Cost
	for _, expression := range expressions {
		cost, err := budget.Of(expression)
		require.NoError(t, err, expression)
		total = total.Plus(cost)
	}
	fits, err := total.Fits(limit)
	require.NoError(t, err)
	return fits
}

// ratcheted is true if an object has offenders that the old object did not.
func ratcheted(offenders string) string {
	return fmt.Sprintf(`[%[1]s].exists(found, size(found) > 0 && (oldObject == null ||
		[[oldObject].map(object, %[1]s)[0]].exists(before, found.exists(o, !(o in dyn(before))))))`, offenders)
}

func podRules(count int) (rules []string) {
	for n := range count {
		rules = append(rules, ratcheted(load.PodRule(n)))
	}
	return rules
}

func repeat(count int, item func(i int) any) (items []any) {
	for i := range count {
		items = append(items, item(i))
	}
	return items
}

func pod(containers, variables int) fields {
	object := load.Pod(containers).Object
	for _, container := range object["spec"].(fields)["containers"].([]any) {
		container.(fields)["env"] = repeat(variables, func(i int) any { return fields{"name": fmt.Sprint("SETTING_NUMBER_", i), "value": "on"} })
	}
	return object
}

func TestWhatFits(t *testing.T) {
	tolerating := fields{"spec": fields{"tolerations": repeat(3000, func(i int) any {
		return fields{"key": fmt.Sprint("example.com/pool-", i), "operator": "Exists", "effect": "NoSchedule"}
	})}}
	tolerations := []string{ratcheted(`(object.?spec.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.tolerations).map(t,
		t.?key.orValue('') != '' ? t.key in ['master', 'infra'] && t.?effect.orValue('') in ['', 'NoSchedule'] : t.?operator.orValue('') == 'Exists',
		'a toleration of ' + (t.?key.orValue('') == '' ? 'every taint' : t.key) + (t.?effect.orValue('') == '' ? '' : ':' + t.effect))`)}
	secrets := []string{`object.?data.orValue({}).exists(key, object.data[key].matches('(?i)(password|secret|token|api[-_]?key)\\s*[:=]\\s*\\S{8,}'))`}
	duplicates := []string{`object.spec.containers.all(c, c.env.all(e, c.env.filter(other, other.name == e.name).size() == 1))`}
	manyFiles := fields{}
	for i := range 200 {
		manyFiles[fmt.Sprint("file-", i)] = strings.Repeat("x", 1000)
	}
	for name, c := range map[string]struct {
		rules             []string
		object, oldObject any
		fits              bool
	}{
		"200 rules, a large pod":             {podRules(200), pod(10, 100), nil, true},
		"200 rules, an update of that pod":   {podRules(200), pod(10, 100), pod(10, 100), true},
		"50 rules, 36,000 variables":         {podRules(50), pod(1, 36_000), nil, false},
		"an update with 3,000 tolerations":   {tolerations, tolerating, tolerating, true},
		"a pattern, 200 files of 1 KB":       {secrets, fields{"data": manyFiles}, nil, true},
		"a pattern, 800 KB":                  {secrets, load.ConfigMap("shop", "large", 800<<10).Object, nil, false},
		"duplicates among 100 variables":     {duplicates, pod(1, 100), nil, true},
		"duplicates among 500 variables":     {duplicates, pod(1, 500), nil, false},
		"a delete":                           {podRules(20), nil, pod(1, 1), true},
		"fields of the wrong type":           {podRules(20), fields{"spec": fields{"containers": []any{1, nil, "a", []any{}}, "volumes": "a"}, "metadata": []any{1}}, 7, true},
		"a list that is too long to measure": {[]string{`object.all(name, name.matches('a+'))`}, repeat(500_000, func(int) any { return "" }), nil, false},
	} {
		t.Run(name, func(t *testing.T) {
			fits, err := compile(fitsOf(t, budget.Limit, c.rules...))
			require.NoError(t, err)
			got, cost := fits(c.object, c.oldObject)
			assert.Equal(t, types.Bool(c.fits), got)
			assert.Less(t, cost, budget.Limit/2)
		})
	}
}

func TestAConstantCostNeedsNoMeasuring(t *testing.T) {
	for _, expression := range []string{
		`object.spec.?hostNetwork.orValue(false) || object.spec.type == 'NodePort'`,
		`size(object.spec.containers) > 5 && request.userInfo.username in ['a', 'b']`,
		`request.namespace.startsWith('openshift-') && object.metadata.labels['app'].matches('^[a-z]+$')`,
		`['a', 'b'].exists(key, object.metadata.labels[?key] != oldObject.metadata.labels[?key])`,
	} {
		assert.Equal(t, "true", fitsOf(t, budget.Limit, expression), expression)
		assert.Equal(t, "false", fitsOf(t, 3, expression), expression)
	}
	assert.Equal(t, "true", fitsOf(t, 0))
}

func TestMoreRulesOnTheSameFieldsMeasureNothingMore(t *testing.T) {
	assert.Equal(t, strings.Count(fitsOf(t, budget.Limit, podRules(20)...), "size("), strings.Count(fitsOf(t, budget.Limit, podRules(200)...), "size("))
}

func TestTheReasonForNoBound(t *testing.T) {
	doubling := "x"
	for range 40 {
		doubling = "[x.a + x.b].map(x, " + doubling + ")[0]"
	}
	for expression, reason := range map[string]string{
		`'%s'.format([object.spec]).contains('a')`:               "its cost depends on the size of what format() returns, which cannot be predicted",
		`namespaceObject.metadata.name == 'a'`:                   "it reads namespaceObject, whose size is not known",
		`object.lists.flatten() == []`:                           "the cost of flatten() is not known",
		`[object].map(x, ` + doubling + `)`:                      "it combines too many fields",
		strings.Repeat("object.a.all(x, ", 12) + "x))))))))))))": "too many nested lists",
		`object.`: "it does not parse",
	} {
		_, err := budget.Of(expression)
		assert.ErrorContains(t, err, reason)
	}
}

func TestFieldNamesStayText(t *testing.T) {
	for _, name := range []string{"example.com/a", "in", "${IMAGE_TAG}", "a'\"\\\n\x00\x01\x02é\u2028", ""} {
		written := fitsOf(t, 1000, fmt.Sprintf(`object[%q].matches('a+')`, name))
		assert.NotContains(t, written, "${")
		fits, err := compile(written)
		require.NoError(t, err)
		for length, want := range map[int]types.Bool{10: true, 20_000: false} {
			got, _ := fits(fields{name: strings.Repeat("a", length)}, nil)
			assert.Equal(t, want, got, name)
		}
	}
}

func FuzzOf(f *testing.F) {
	for n := range 20 {
		f.Add(load.PodRule(n))
	}
	f.Fuzz(func(_ *testing.T, expression string) {
		if cost, err := budget.Of(expression); err == nil {
			_, _ = cost.Fits(budget.Limit)
		}
	})
}

func BenchmarkOf(b *testing.B) {
	rules := podRules(20)
	for i := 0; b.Loop(); i++ {
		_, _ = budget.Of(rules[i%len(rules)])
	}
}
