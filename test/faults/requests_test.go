// Package faults_test runs the built server under bad input, load and faults. Through each, no call
// may fail and no verdict may be wrong.
package faults_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/serve"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

var hostPaths = filepath.Join(controlplane.ModuleRoot(), "examples", "host-paths", "guardbee.yaml")

func start(t *testing.T, options controlplane.ServerOptions) *controlplane.Server {
	t.Helper()
	s, err := controlplane.StartServer(options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

func newReview(t *testing.T, guardrail string, change offline.Change, allowed bool) load.Review {
	t.Helper()
	fleet, err := config.Load(hostPaths)
	require.NoError(t, err)
	g, err := fleet.Guardrail(guardrail)
	require.NoError(t, err)
	return load.NewReview(guardrail, g.Guardrail, change, allowed)
}

// bundleUpdate is a customer's change to the trust bundle, which is denied, or to a namesake of their own.
func bundleUpdate(t *testing.T, size int, own bool) load.Review {
	namespace := map[bool]string{true: "shop", false: "openshift-config"}[own]
	return newReview(t, "regular-user-validation", load.Update(load.ConfigMap(namespace, "user-ca-bundle", size)), own)
}

func post(t *testing.T, s *controlplane.Server, path string, body io.Reader) (status int, text []byte) {
	t.Helper()
	response, err := s.Client.Post(s.URL+path, "application/json", body)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err = io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, text
}

func verdict(t *testing.T, s *controlplane.Server, path string, body io.Reader) *admissionv1.AdmissionResponse {
	t.Helper()
	status, text := post(t, s, path, body)
	require.Equal(t, http.StatusOK, status, "%s", text)
	var answer admissionv1.AdmissionReview
	require.NoError(t, json.Unmarshal(text, &answer))
	assert.NotEmpty(t, answer.Response.UID)
	assert.Equal(t, review.OwnerValue, answer.Response.AuditAnnotations[review.OwnerKey])
	return answer.Response
}

func TestWhatIsNoReviewGetsA400ThatSaysWhy(t *testing.T) {
	s := start(t, controlplane.ServerOptions{})
	for body, why := range map[string]string{
		``: "not a JSON object", `[]`: "not a JSON object", `kind: Pod`: "not a JSON object", `{}`: "has no request", `{"request":null}`: "has no request",
		`{"request":{"uid":7}}`: "has no uid", `{"kind":"Pod","request":{"uid":"a"}}`: "kind is not AdmissionReview", `{"request":{"ui`: "invalid JSON",
	} {
		status, text := post(t, s, "/pod-validation", strings.NewReader(body))
		assert.Equal(t, http.StatusBadRequest, status, body)
		assert.Contains(t, string(text), why, body)
	}
	status, _ := post(t, s, "/no-such-guardrail", strings.NewReader("{}"))
	assert.Equal(t, http.StatusNotFound, status)
}

func TestWhateverHasAUIDGetsAVerdict(t *testing.T) {
	s := start(t, controlplane.ServerOptions{})
	admitted := bundleUpdate(t, 100, true)
	for _, body := range []string{`{"request":{"uid":"a"}}`, string(admitted.Body[:len(admitted.Body)-40]), string(admitted.Body) + "x"} {
		answer := verdict(t, s, admitted.Path, strings.NewReader(body))
		assert.False(t, answer.Allowed, body)
		assert.Contains(t, answer.Result.Message, "regular-user-validation could not evaluate")

		answer = verdict(t, s, "/pod-validation", strings.NewReader(body))
		assert.True(t, answer.Allowed, "warn mode never denies")
		assert.Len(t, answer.Warnings, 1)
	}
}

func TestBodiesAreJudgedUpToTheLimitAndRefusedPastIt(t *testing.T) {
	s := start(t, controlplane.ServerOptions{})
	small := bundleUpdate(t, 100, true)
	var fields map[string]any
	require.NoError(t, json.Unmarshal(small.Body, &fields))
	uidLast, err := json.Marshal(fields)
	require.NoError(t, err)

	for order, body := range map[string][]byte{"the API server's order": small.Body, "the uid last": uidLast} {
		for _, size := range []int{len(body), 64 << 10, 64<<10 + 1, serve.MaxBody, serve.MaxBody + 1} {
			padded := bytes.Replace(body, []byte("upstream"), append(bytes.Repeat([]byte("x"), size-len(body)), "upstream"...), 1)
			for length, reader := range map[string]io.Reader{"declared": bytes.NewReader(padded), "chunked": io.MultiReader(bytes.NewReader(padded))} {
				what := fmt.Sprintf("%d bytes, %s, %s", size, order, length)
				answer := verdict(t, s, small.Path, reader)
				if assert.Equal(t, size <= serve.MaxBody, answer.Allowed, what); !answer.Allowed {
					assert.Contains(t, answer.Result.Message, "limit of 40 MiB", what)
					assert.EqualValues(t, http.StatusRequestEntityTooLarge, answer.Result.Code)
				}
			}
		}
	}
	assert.Equal(t, 4.0, sandbox.Metric(t, s, `guardbee_errors_total\{cause="too_large"`))
}

func TestManyRefusalsLeaveNoTraceOfObjectsAndNoNewSeries(t *testing.T) {
	s := start(t, controlplane.ServerOptions{Config: hostPaths})
	series := func() int {
		response, err := s.Client.Get(s.MetricsURL + "/metrics")
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return bytes.Count(text, []byte("\n"))
	}
	before := series()
	node := newReview(t, "node-validation-osd", offline.Change{Caller: offline.Caller("USER"), OldObject: load.Object(`{apiVersion: v1, kind: Node, metadata: {name: a}}`)}, false)
	pod := newReview(t, "host-paths", offline.Change{Caller: offline.Caller("line\nbreak"),
		Object: load.Object(`{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: shop}, spec: {volumes: [{hostPath: {path: /confidential}}]}}`)}, false)
	assert.Contains(t, verdict(t, s, pod.Path, bytes.NewReader(pod.Body)).Result.Message, "host-paths refuses /confidential")

	const users = 2000
	for i := range users {
		body := bytes.Replace(node.Body, []byte("USER"), fmt.Append(nil, "user-", i), 1)
		if i%2 == 0 {
			body = bytes.Replace(body, []byte(`"dryRun":false`), []byte(`"dryRun":true`), 1)
		}
		require.Contains(t, verdict(t, s, node.Path, bytes.NewReader(body)).Result.Message, "node-validation-osd refuses")
	}
	assert.Equal(t, before, series())
	assert.EqualValues(t, users/2, sandbox.Metric(t, s, `managed_webhook_node_blocked_request\{user="user"`))
	assert.EqualValues(t, users/2, sandbox.Metric(t, s, `guardbee_reviews_total\{dry_run="true",guardrail="node-validation-osd",verdict="denied"`))

	dropped := sandbox.Metric(t, s, "guardbee_dropped_log_lines_total")
	require.NoError(t, s.Stop()) // This writes the lines that are still queued.
	logs := s.Logs()
	assert.NotContains(t, logs, "confidential")
	assert.Contains(t, logs, `"guardrail":"host-paths","user":"line\nbreak"`)
	assert.Positive(t, dropped)
	assert.EqualValues(t, users+1, float64(strings.Count(logs, "request denied"))+dropped)
	for line := range strings.Lines(logs) {
		require.True(t, json.Valid([]byte(line)), line)
	}
}
