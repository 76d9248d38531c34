package verify_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/inspect/verify"
)

// aggregating has the APIServices of OpenShift's groups name a Service, as they do on OpenShift.
type aggregating struct{ http.RoundTripper }

func (a aggregating) RoundTrip(request *http.Request) (*http.Response, error) {
	if !strings.Contains(request.URL.Path, "/apiservices/") || !strings.HasSuffix(request.URL.Path, ".openshift.io") {
		return a.RoundTripper.RoundTrip(request)
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}},
		Body: io.NopCloser(strings.NewReader(`{"spec": {"service": {"namespace": "openshift-apiserver", "name": "api"}}}`))}, nil
}

func TestProbesOnOpenShift(t *testing.T) {
	install(t, both)
	access := rest.CopyConfig(cluster.Config)
	access.UserAgent = "on-openshift"
	access.Wrap(func(next http.RoundTripper) http.RoundTripper { return aggregating{next} })
	report, err := verify.Run(t.Context(), access, fleet, both, verify.Options{Only: []string{"scc-validation", "hiveownership-validation", "no-latest", "no-scratch"}})
	require.NoError(t, err)
	for _, form := range []verify.Form{verify.Policy, verify.Webhook} {
		assert.Equal(t, []string{"hiveownership-validation", "no-latest", "scc-validation"}, acting(report, form))
	}
	for _, result := range report.With(verify.NotChecked) {
		assert.Equal(t, "no-scratch", result.Guardrail, result)
		assert.Contains(t, result.Detail, "may not honour a dry run")
	}

	log, err := os.ReadFile(cluster.AuditLog)
	require.NoError(t, err)
	var podCallers []string
	for line := range strings.Lines(string(log)) {
		var event auditv1.Event
		if json.Unmarshal([]byte(line), &event) != nil || event.UserAgent != access.UserAgent {
			continue
		}
		assert.NotEqual(t, "projectrequests", event.ObjectRef.Resource, "OpenShift would create the project")
		if event.ObjectRef.Resource == "pods" && event.ObjectRef.Namespace == "kube-public" {
			podCallers = append(podCallers, fmt.Sprint(event.ImpersonatedUser.Username, event.ImpersonatedUser.Groups))
		}
	}
	require.Len(t, podCallers, 2)
	for _, caller := range podCallers {
		assert.Contains(t, caller, "replicaset-controller")
		assert.NotContains(t, caller, "system:masters", "that group would get another SCC than a customer's")
	}
}
