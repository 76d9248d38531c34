package replay_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/replay"
)

func event(user, verb, objectRef string) string {
	return fmt.Sprintf(`{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","stage":"ResponseComplete","verb":%q,`+
		`"user":{"username":%q,"groups":["system:authenticated"]},"objectRef":{%s},"responseStatus":{"metadata":{},"code":200}}`+"\n", verb, user, objectRef)
}

const (
	clusterAdmin = `"resource":"clusterroles","name":"cluster-admin","apiGroup":"rbac.authorization.k8s.io","apiVersion":"v1"`
	pod          = `"resource":"pods","namespace":"shop","name":"app","apiVersion":"v1"`
)

var (
	refused = event("alice", "delete", clusterAdmin)
	read    = event("alice", "get", clusterAdmin)
)

func guardrails(t testing.TB, settings string) []*config.Guardrail {
	t.Helper()
	fleet, err := config.Parse("guardbee.yaml", []byte("apiVersion: "+config.APIVersion+"\nkind: "+config.Kind+"\n"+settings))
	require.NoError(t, err)
	return fleet.Active()
}

func reportOf(t testing.TB, run *replay.Replay, log string) replay.Report {
	t.Helper()
	require.NoError(t, run.Read(t.Context(), "audit.log", strings.NewReader(log)))
	report, err := run.Report()
	require.NoError(t, err)
	return report
}

func zipped(t *testing.T, text string) string {
	t.Helper()
	var out strings.Builder
	writer := gzip.NewWriter(&out)
	_, err := io.WriteString(writer, text)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return out.String()
}

func TestALogGivesTheSameReportHoweverItWasSaved(t *testing.T) {
	builtIn, log := guardrails(t, ""), refused+read+refused
	want := reportOf(t, replay.New(builtIn), log)
	require.Len(t, want.Groups, 1)
	assert.Equal(t, replay.Group{Guardrail: "clusterroles-validation", Outcome: replay.Denied, User: "alice", Operation: "DELETE",
		Resource: "clusterroles.rbac.authorization.k8s.io", Count: 2, Objects: []string{"cluster-admin"}, Message: want.Groups[0].Message}, want.Groups[0])

	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
	require.NoError(t, err)
	for name, saved := range map[string]string{
		"gzip":                 zipped(t, log),
		"several gzip members": zipped(t, refused) + zipped(t, read+refused),
		"node-logs":            "master-0 " + refused + "master-1 " + read + "ip-10-0-1-2.ec2.internal " + refused,
		"CRLF and blank lines": strings.ReplaceAll(log, "\n", "\r\n\r\n"),
		"no last newline":      strings.TrimSpace(log),
		"byte-order marks":     "\ufeff" + refused + "\ufeff" + read + refused,
		"UTF-16":               utf16,
		"spaces":               strings.ReplaceAll(log, `":`, `" : `),
		"other stages":         log + strings.Replace(refused, "ResponseComplete", "RequestReceived", 1),
		"a long line":          strings.Replace(log, `"level"`, `"padding":"`+strings.Repeat("x", 7<<20)+`","level"`, 1),
	} {
		assert.Equal(t, want, reportOf(t, replay.New(builtIn), saved), name)
	}
}

func TestALineCutAnywhereIsCountedAndSkipped(t *testing.T) {
	builtIn := guardrails(t, "")
	for _, line := range []string{refused, read} {
		for at := 1; at < len(line)-1; at++ {
			for _, cut := range []string{line[:at] + "\n", line[at:], line[:at] + line} {
				report := reportOf(t, replay.New(builtIn), cut+refused)
				require.Equal(t, []int{1, 1, 1}, []int{report.SkippedLines, report.Requests, report.Refused}, cut)
			}
		}
	}
	report := reportOf(t, replay.New(builtIn), strings.Repeat("x", replay.MaxLine+1)+"\n"+refused)
	assert.Equal(t, []int{1, 1}, []int{report.SkippedLines, report.Refused})
}

func TestABrokenFile(t *testing.T) {
	builtIn, complete := guardrails(t, ""), zipped(t, strings.Repeat(refused, 2000))
	report := reportOf(t, replay.New(builtIn), complete[:len(complete)/2])
	assert.Equal(t, []string{"audit.log"}, report.Truncated)
	assert.InDelta(t, 1000, report.Refused, 300)

	for want, log := range map[string]io.Reader{
		"audit.log: after 2000 events: gzip: invalid checksum": strings.NewReader(complete[:len(complete)-8] + "12345678"),
		"audit.log: no line is an audit event":                 strings.NewReader("apiVersion: v1\n{}\n"),
		"audit.log: after 0 events: io: read/write on closed":  iotest.ErrReader(io.ErrClosedPipe),
	} {
		assert.ErrorContains(t, replay.New(builtIn).Read(t.Context(), "audit.log", log), want)
	}
	_, err := replay.New(builtIn).Report()
	assert.ErrorIs(t, err, replay.ErrNoRequests)
}

func summarise(report replay.Report) []string {
	var lines []string
	for _, g := range report.Groups {
		lines = append(lines, fmt.Sprint(g.Guardrail, " ", g.User, " ", g.Baseline, " ", g.Outcome))
	}
	return lines
}

func TestABaselineShowsOnlyWhatChanges(t *testing.T) {
	log := refused + event("bob", "delete", clusterAdmin) + event("alice", "create", pod)
	builtIn := guardrails(t, "")
	exempting := guardrails(t, "overrides: {clusterroles-validation: {exempt: [{users: [bob]}]}}")
	for _, c := range []struct {
		after, before []*config.Guardrail
		refused       int
		want          []string
	}{
		{builtIn, guardrails(t, ""), 0, nil},
		{builtIn, exempting, 1, []string{"clusterroles-validation bob admitted denied"}},
		{exempting, builtIn, 0, []string{"clusterroles-validation bob denied admitted"}},
		{exempting, guardrails(t, "overrides: {clusterroles-validation: {enabled: false}}"), 1, []string{"clusterroles-validation alice admitted denied"}},
		{guardrails(t, "overrides: {pod-validation: {mode: deny}}"), builtIn, 0, []string{"pod-validation alice undecided undecided"}},
	} {
		report := reportOf(t, replay.Compare(c.after, c.before), log)
		assert.Equal(t, c.want, summarise(report))
		assert.Equal(t, c.refused, report.Refused)
	}
}

func TestWhatTheRequestAloneSettles(t *testing.T) {
	const own = `guardrails:
- {name: by-name, mode: warn, checks: [{message: No.}, {offenders: "[object.kind]", message: No.}],
   match: {rules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments]}], namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}}}`
	deployment := func(user, namespace, version string) string {
		return event(user, "create", fmt.Sprintf(`"resource":"deployments","apiGroup":"apps","name":"app","namespace":%q,"apiVersion":%q`, namespace, version))
	}
	report := reportOf(t, replay.New(guardrails(t, own)), deployment("inside", "shop", "v1")+deployment("outside", "other", "v1")+deployment("converted", "shop", "v2"))
	assert.Equal(t, []string{"by-name inside <nil> warned", "by-name converted <nil> undecided"}, summarise(report))
}

func TestGroupsAreBoundedAndNoRequestIsLost(t *testing.T) {
	var log strings.Builder
	for i := range replay.MaxGroups + 100 {
		log.WriteString(event(fmt.Sprint("user-", i), "create", pod))
	}
	report := reportOf(t, replay.New(guardrails(t, "")), log.String()+refused)
	require.Len(t, report.Groups, replay.MaxGroups+2)
	assert.Equal(t, "alice", report.Groups[0].User, "undecided requests do not crowd out a denial")
	assert.Equal(t, replay.Others, report.Groups[1].User)
	assert.Equal(t, 100, report.Groups[1].Count)
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{refused, "node " + read, refused[:90] + refused, event("a", "patch", pod), event("a", "get", pod+`,"subresource":"exec"`)} {
		f.Add([]byte(seed))
	}
	builtIn := guardrails(f, "")
	f.Fuzz(func(t *testing.T, line []byte) {
		report := reportOf(t, replay.New(builtIn), read+string(line)+"\n"+refused)
		assert.Positive(t, report.Refused, "a bad line costs no other")
		if start := bytes.IndexByte(line, '{'); start >= 0 && !bytes.Contains(line, []byte("\n")) && !json.Valid(bytes.TrimSpace(line[start:])) {
			assert.Equal(t, 1, report.SkippedLines)
		}
	})
}

// logged adds fields, such as the objects of a higher audit level, to an event.
func logged(line, fields string) string {
	return strings.Replace(line, `"level"`, fields+`,"level"`, 1)
}

func TestTheRequestIsTheOneThatAnAPIServerSends(t *testing.T) {
	const widget = `"resource":"widgets","apiGroup":"example.com","namespace":"shop","apiVersion":"v1"`
	unnamed := logged(event("alice", "create", widget), `"requestObject":{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"generateName":"a-"}}`)
	for _, c := range []struct{ condition, line, want string }{
		{"request.kind.kind == 'Pod'", event("alice", "create", pod), "denied"},
		{"request.kind.kind == 'Widget'", unnamed, "denied"},
		{"request.kind.kind == 'Widget'", event("alice", "create", widget), "undecided"},
		{"request.options.fieldManager == 'helm'", logged(event("alice", "create", pod), `"requestURI":"/api/v1/namespaces/shop/pods?fieldManager=helm"`), "denied"},
		{"request.options.gracePeriodSeconds == 0", logged(event("alice", "delete", pod), `"requestObject":{"kind":"DeleteOptions","gracePeriodSeconds":0}`), "denied"},
		{"!has(request.options.gracePeriodSeconds)", event("alice", "delete", pod), "undecided"},
		{"object.metadata.generateName == 'a-'", unnamed, "denied"},
		{"!has(object.metadata.name)", unnamed, "undecided"},
		{"object.metadata.?name.orValue('') == ''", unnamed, "undecided"},
		{"!variables.name.startsWith('a-')", unnamed, "undecided"},
	} {
		all := guardrails(t, fmt.Sprintf(`guardrails: [{name: own, checks: [{changes: "%s ? ['it'] : []", message: No.}],
  match: {operations: [CREATE, DELETE], exceptNamespaces: [$managed], rules: [{apiGroups: ["", example.com], resources: [pods, widgets]}]}}]`, c.condition))
		own := slices.DeleteFunc(all, func(g *config.Guardrail) bool { return g.BuiltIn })
		assert.Equal(t, []string{"own alice <nil> " + c.want}, summarise(reportOf(t, replay.New(own), c.line)), c.condition)
	}
}

func TestAnEvaluationErrorOnALoggedObjectIsARefusal(t *testing.T) {
	const object = `"requestObject":{"apiVersion":"v1","kind":"Pod","metadata":{"generateName":"app-"},"spec":{}}`
	create, unnamed := event("alice", "create", pod), event("alice", "create", strings.Replace(pod, `"name":"app",`, "", 1))
	for name, c := range map[string]struct{ settings, line, want string }{
		"deny mode":                     {"", logged(create, object), "denied"},
		"warn mode":                     {"mode: warn,", logged(create, object), "warned"},
		"a name that it does not read":  {"", logged(unnamed, object), "denied"},
		"a name that could exempt it":   {`exempt: [{users: [alice], when: "variables.name == 'app-1'"}],`, logged(unnamed, object), "undecided"},
		"no object":                     {"", create, "undecided"},
		"an update's old violation":     {"", logged(event("alice", "update", pod), object), "undecided"},
		"a role that could exempt them": {"exempt: [{clusterRoles: [admin]}],", logged(create, object), "undecided"},
	} {
		all := guardrails(t, `guardrails: [{name: own, `+c.settings+` match: {rules: [{apiGroups: [""], resources: [pods]}]},
  checks: [{offenders: "object.spec.volumes.map(v, string(v.name))", message: No.}]}]`)
		report := reportOf(t, replay.New(slices.DeleteFunc(all, func(g *config.Guardrail) bool { return g.BuiltIn })), c.line)
		require.Equal(t, []string{"own alice <nil> " + c.want}, summarise(report), name)
		certain := c.want != "undecided"
		assert.Equal(t, []bool{certain, certain}, []bool{report.Refused == 1, report.Groups[0].Unevaluated}, name)
		var table strings.Builder
		report.WriteTable(&table)
		assert.Equal(t, certain, strings.Contains(table.String(), "own could not evaluate this request: checks[0] (guardbee.yaml:4), line 1 of offenders: no such key: volumes"), name)
	}
}

func TestARequestsOutcomeDoesNotDependOnThoseBeforeIt(t *testing.T) {
	const pods = `rules: [{apiGroups: [""], resources: [pods]}]`
	all := guardrails(t, `guardrails:
- {name: first, mode: warn, match: {names: [a], `+pods+`}, checks: [{message: No.}]}
- {name: second, mode: warn, match: {names: [a], `+pods+`}, checks: [{message: No.}]}
- {name: content, mode: warn, match: {`+pods+`}, exempt: [{users: [bob], namespaces: [shop]}], checks: [{offenders: "[string(object.kind)]", message: No.}]}
- {name: real, mode: warn, match: {exceptNames: [b], `+pods+`}, checks: [{changes: "request.dryRun ? [] : ['it']", message: No.}]}`)
	dice := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[dice.IntN(len(options))] }
	count := func(counts map[string]int, log string) {
		for _, g := range reportOf(t, replay.New(all), log).Groups {
			counts[fmt.Sprint(g.Guardrail, g.Outcome, g.User, g.Operation, g.DryRun)] += g.Count
		}
	}
	var log string
	alone, together := map[string]int{}, map[string]int{}
	for range 500 {
		line := logged(event(pick("alice", "bob"), pick("create", "update", "delete"), fmt.Sprintf(`"resource":"pods","apiVersion":"v1","namespace":%q,"name":%q`, pick("shop", "other"), pick("a", "b", "c", ""))),
			pick(`"requestURI":"/namespaces/x"`, `"requestURI":"/namespaces/x?dryRun=All"`, `"requestObject":{"apiVersion":"v1","kind":"Pod","metadata":{}}`))
		count(alone, line)
		log += line
	}
	count(together, log)
	assert.Greater(t, len(alone), 20)
	assert.Equal(t, alone, together)
}
