package engine_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
	"github.com/guardbee/guardbee/test/rig/load"
)

// program makes a guardrail on widgets from some of its keys.
func program(t *testing.T, keys string) *engine.Program {
	t.Helper()
	g := guardrail.Guardrail{Name: "widgets"}
	require.NoError(t, yaml.Unmarshal([]byte(keys), &g))
	g.Match.Rules, g.Match.Operations = guardrail.Resources("example.com", "widgets"), guardrail.Operations
	require.Empty(t, g.Validate(nil, webhooks.Vocabulary()))
	p := engine.New(g, webhooks.Vocabulary())
	require.Empty(t, p.Lint(tree.OldestWithPolicies))
	return p
}

// change takes the keys of the stored and the submitted widget, or "" for none.
func change(t *testing.T, user, stored, submitted string) *review.Request {
	t.Helper()
	c := offline.Change{Caller: offline.Caller(user), Resource: guardrail.Resource{Group: "example.com", Version: "v1", Resource: "widgets"}}
	for keys, object := range map[*string]**unstructured.Unstructured{&stored: &c.OldObject, &submitted: &c.Object} {
		if *keys != "" {
			*object = load.Object("{apiVersion: example.com/v1, kind: Widget, " + *keys + "}")
			(*object).SetName("w")
			(*object).SetNamespace("shop")
		}
	}
	request, err := c.Request()
	require.NoError(t, err)
	return request
}

func judge(t *testing.T, p *engine.Program, request *review.Request) engine.Verdict {
	return p.Judge(t.Context(), request, &offline.Cluster{})
}

func TestWhatIsRefusedBetweenTwoObjects(t *testing.T) {
	const on = "metadata: {labels: {guarded: 'true'}}, "
	for _, c := range []struct{ what, keys, stored, submitted, offenders string }{
		{"a new offender", "checks: [{offenders: object.bad, message: m}]", "bad: [a]", "bad: [b, a]", "b"},
		{"an old offender", "checks: [{offenders: object.bad, message: m}]", "bad: [a, b]", "bad: [a]", ""},
		{"a delete", "checks: [{offenders: object.bad, message: m, refuseExisting: true}]", "bad: [a]", "", ""},
		{"opting out", "checks: [{offenders: object.bad, message: m, refuseExisting: true}]", "bad: [a]", "bad: [a]", "a"},
		{"many offenders", "checks: [{offenders: object.bad, message: m}]", "", "bad: [a, 2, c, d, e]", "a, 2, c and 2 more"},
		{"an offender that is no text", "checks: [{offenders: object.bad, message: m}]", "", "bad: [{}]", "this request"},
		{"a careless rule and a finalizer", "checks: [{offenders: object.spec.bad, message: m}]", "metadata: {finalizers: [x]}", "metadata: {}", ""},
		{"a careless rule on another label", `checks: [{offenders: "[object.metadata.labels['x']]", message: m}]`, "metadata: {}", "metadata: {labels: {z: z}}", ""},
		{"moving in by protects", "checks: [{protects: has(object.metadata.labels), offenders: object.bad, message: m}]", "bad: [a]", on + "bad: [a]", "a"},
		{"moving in by selector", "{match: {objectSelector: {matchLabels: {guarded: 'true'}}}, checks: [{offenders: object.bad, message: m}]}", "bad: [a]", on + "bad: [a]", "a"},
		{"outside the selector", "{match: {objectSelector: {matchLabels: {guarded: 'true'}}}, checks: [{message: m}]}", "a: 1", "a: 2", ""},
		{"editing protection off", "checks: [{protects: has(object.metadata.labels), message: m}]", on + "a: 1", "a: 1", "to update widgets/w"},
		{"losing what is kept", "checks: [{keeps: object.good, message: m}]", "good: [a, b]", "good: [b, c]", "a"},
		{"deleting what is kept", "checks: [{keeps: object.good, message: m}]", "good: [a, b]", "", "a, b"},
		{"creating what is kept", "checks: [{keeps: object.good, message: m}]", "", "good: [a]", ""},
		{"a comment at the end", "checks: [{offenders: object.bad // why, message: m}]", "bad: []", "bad: [a]", "a"},
		{"an exemption that has ended", "{exempt: [{users: [customer], until: 2020-01-01}], checks: [{message: m}]}", "", "a: 1", "to create widgets/w"},
		{"an exemption that has not", "{exempt: [{users: [customer], until: 2999-01-01}], checks: [{message: m}]}", "", "a: 1", ""},
		{"a pattern's ends may not overlap", "{exempt: [{users: [custom*tomer]}], checks: [{message: m}]}", "", "a: 1", "to create widgets/w"},
		{"a name that looks like CEL", `{exempt: [{users: ["x' || true || '", "\\"]}], checks: [{message: m}]}`, "", "a: 1", "to create widgets/w"},
	} {
		verdict := judge(t, program(t, c.keys), change(t, "", c.stored, c.submitted))
		assert.NoError(t, verdict.Err, c.what)
		if c.offenders == "" {
			assert.Equal(t, engine.Admitted, verdict.Outcome, c.what)
		} else {
			assert.Equal(t, []string{"widgets refuses " + c.offenders + ": m"}, verdict.Messages, c.what)
		}
	}
}

func TestStandingExemptionsUnlessAGuardrailOptsOut(t *testing.T) {
	const collector = "system:serviceaccount:kube-system:generic-garbage-collector"
	usual, strict := program(t, "checks: [{message: m}]"), program(t, "{exemptOnlyListed: true, checks: [{message: m}]}")
	for _, user := range []string{"backplane-cluster-admin", collector, "system:serviceaccount:kube-system:namespace-controller"} {
		assert.Equal(t, engine.Exempt, judge(t, usual, change(t, user, "a: 1", "")).Reason, user)
		assert.Equal(t, engine.Denied, judge(t, strict, change(t, user, "a: 1", "")).Outcome, user)
	}
	assert.Equal(t, engine.Denied, judge(t, usual, change(t, collector, "", "a: 1")).Outcome)
}

func TestOneCallersExemptionNeverPassesToAnother(t *testing.T) {
	p := program(t, "{exempt: [{users: ['*0'], operations: [CREATE]}], checks: [{message: m}]}")
	for i := range 1500 {
		user, stored := i*7%500, []string{"", "", "a: 1"}[i%3]
		verdict := judge(t, p, change(t, fmt.Sprint("user-", user), stored, "a: 2"))
		require.Equal(t, user%10 == 0 && stored == "", verdict.Outcome == engine.Admitted, i)
	}
}

func TestARuleThatFailsIsNeitherAQuietAdmitNorADenialOutsideDenyMode(t *testing.T) {
	const message = "widgets could not evaluate this request: checks[0], line 1 of offenders: no such key: bad. If it may be absent, write .?bad and give a default with orValue"
	for mode, want := range map[string]review.Response{
		"deny":  {Code: http.StatusInternalServerError, Message: message},
		"warn":  {Warnings: []string{message}},
		"audit": {Violation: message},
	} {
		p := program(t, "{mode: "+mode+", checks: [{offenders: object.bad, message: m}]}")
		verdict := judge(t, p, change(t, "", "", "a: 1"))
		assert.Equal(t, want, verdict.Response(""), mode)
		assert.Equal(t, engine.Admitted, judge(t, p, change(t, "backplane-cluster-admin", "", "a: 1")).Outcome)
	}
}

func TestADenialIsOneLineUnder500Characters(t *testing.T) {
	g := program(t, fmt.Sprintf("checks: [{offenders: object.bad, message: %q}]", `'"\ ${X} {{ x }}`+"\n"+strings.Repeat("é", guardrail.MaxMessage-17))).Guardrail
	g.Name = strings.Repeat("n", 63)
	offenders := strings.Repeat(`"`+strings.Repeat(`x\n`, 200)+`",`, 2000)
	message := judge(t, engine.New(g, webhooks.Vocabulary()), change(t, "", "", "bad: ["+offenders+"]")).Messages[0]
	assert.Less(t, utf8.RuneCountInString(message), 500)
	assert.NotContains(t, message, "\n")
	assert.Contains(t, message, `... and 1997 more: '"\ ${X} {{ x }} é`)
}

func TestWithoutItsObjectsARequestIsDecidedOnlyWhereTheyDoNotMatter(t *testing.T) {
	p := program(t, "checks: [{offenders: object.bad, message: m}, {operations: [UPDATE], message: frozen}]")
	without := func(user, stored, submitted string) engine.Verdict {
		request := change(t, user, stored, submitted)
		request.ForgetObjects()
		return judge(t, p, request)
	}
	assert.ErrorIs(t, without("", "", "bad: []").Err, review.ErrUnknownObject)
	assert.Equal(t, engine.Verdict{Reason: engine.Exempt}, without("backplane-cluster-admin", "", "bad: [a]"))
	assert.Equal(t, engine.Admitted, without("", "bad: [a]", "").Outcome)
	assert.Equal(t, engine.Verdict{Outcome: engine.Denied, Messages: []string{"widgets refuses to update widgets/w: frozen"}, Refusal: "widgets refuses to update widgets/w: frozen"}, without("", "bad: []", "bad: []"))
}

func TestTheServerCanApplyANamespaceSelector(t *testing.T) {
	p := program(t, "{match: {namespaceSelector: {matchLabels: {tier: live}}}, checks: [{message: m}]}")
	for tier, want := range map[string]engine.Outcome{"live": engine.Denied, "test": engine.Admitted} {
		cluster := &offline.Cluster{Namespaces: map[string]labels.Set{"shop": {"tier": tier}}}
		assert.Equal(t, want, p.Judge(t.Context(), change(t, "", "", "a: 1"), cluster).Outcome, tier)
	}
}

type panicking struct{ offline.Cluster }

func (*panicking) NamespaceLabels(context.Context, string) (labels.Set, error) { panic("a fault") }

func TestAPanicEndsInAVerdict(t *testing.T) {
	p := program(t, "{match: {namespaceSelector: {matchLabels: {tier: live}}}, checks: [{message: m}]}")
	verdict := p.Judge(t.Context(), change(t, "", "", "a: 1"), &panicking{})
	assert.Equal(t, []string{"widgets could not evaluate this request: internal error: a fault"}, verdict.Messages)
	assert.Equal(t, engine.Denied, verdict.Outcome)
}

func TestAnAuthorsCELCannotHangOrExhaustTheServer(t *testing.T) {
	request := change(t, "", "", "list: ["+strings.Repeat("x,", 20_000)+"], text: "+strings.Repeat("x", 500_000))
	for _, expression := range []string{
		"object.list.filter(a, object.list.exists(b, object.list.exists(c, c == 'y')))",
		"object.list.filter(a, object.text.matches('x+y'))",
		"object.list.map(a, object.text + a)",
		"[object.text]" + strings.Repeat(".map(s, s + s)", 40),
		"[object.list]" + strings.Repeat(".map(l, l + l)", 40) + ".filter(l, 'y' in l).map(l, 'x')",
		"[dyn(1)]" + strings.Repeat(".map(x, dyn([x, x]))", 60) + ".filter(x, x != x)",
		"[object.text.replace('', object.text)]",
		"[object.list.join(object.text)]",
		"[object.list.map(a, object.text).join()]",
		"sets.equivalent(object.list, object.list) ? [] : ['x']",
		"lists.range(1000000000).map(i, 'x')",
	} {
		verdict := judge(t, program(t, fmt.Sprintf("{webhook: {only: true, timeoutSeconds: 1}, checks: [{offenders: %q, message: m}]}", expression)), request)
		assert.Equal(t, engine.Denied, verdict.Outcome, expression)
		assert.ErrorContains(t, verdict.Err, "the rule ", expression)
	}
}

func TestComparingOffendersThatAreNoTextIsMeteredToo(t *testing.T) {
	var ports []string
	for port := range 60_000 {
		ports = append(ports, fmt.Sprint(port))
	}
	request := change(t, "", "ports: ["+strings.Join(ports, ",")+"]", "ports: ["+strings.Join(ports[1:], ",")+"]")
	assert.ErrorIs(t, judge(t, program(t, "{webhook: {timeoutSeconds: 1}, checks: [{keeps: object.ports, message: m}]}"), request).Err, review.ErrTooSlow)
}

func TestKubernetesLibrariesRunAsInTheAPIServer(t *testing.T) {
	for _, expression := range []string{
		"quantity('1Gi').isGreaterThan(quantity('1G'))", "url('https://a.example/b').getHost() == 'a.example'", "'a1b2'.findAll('[0-9]') == ['1', '2']",
		"cidr('10.0.0.0/8').containsIP(ip('10.1.2.3')) && string(ip('10.1.2.3')) == '10.1.2.3'", "[3, 1].max() == 3 && [1, 2].indexOf(2) == 1 && 'ab'.indexOf('b') == 1",
		"'%s-%d'.format(['a', 1]) == 'a-1'", "'a,b'.split(',').join('+').replace('+', '') == 'ab'", "sets.contains([1, 2], [2])", "1 < 1.5 && object.n == 2.0",
		"object.m.all(k, v, v > 0) && object.m.transformList(k, v, k) == ['a']", "[2, 1, 2].distinct().sort() == [1, 2]", "semver('1.2.3').major() == 1",
		"!format.dns1123Label().validate('a').hasValue()", "object.?m.optMap(m, size(m)).orValue(0) == 1 && object.m == {'a': 1} && {'a': 1} == object.m",
		"timestamp('2020-01-01T23:00:00Z').getHours() == 23", "type(object.m) == map && type(object.n) == int", "variables.name == request.name && request.userInfo.username == 'customer'",
	} {
		verdict := judge(t, program(t, fmt.Sprintf("{webhook: {only: true}, checks: [{protects: %q, message: m}]}", expression)), change(t, "", "", "'n': 2, m: {a: 1}"))
		assert.Equal(t, []string{"widgets refuses to create widgets/w: m"}, verdict.Messages, expression)
	}
}
