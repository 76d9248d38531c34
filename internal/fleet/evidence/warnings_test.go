package evidence

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

type instanceKey struct{}

// controlPlane stands in for three API servers, of which a load balancer takes some in turn. Each has counted as
// many warnings as the pod on its node, which is the only pod that it can reach.
func controlPlane(t *testing.T, balanced int32, warnings int) *rest.Config {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		instance := r.Context().Value(instanceKey{}).(int32)
		started := fmt.Sprintf("process_start_time_seconds %d\n", 1700000000+instance)
		switch path := r.URL.Path; {
		case strings.HasSuffix(path, "/endpointslices"):
			fmt.Fprint(out, `{"items": [{"endpoints": [{}, {}, {}]}]}`)
		case strings.HasSuffix(path, "/pods"):
			fmt.Fprint(out, `{"items": [{"metadata": {"name": "p0"}}, {"metadata": {"name": "p1"}}, {"metadata": {"name": "p2"}}]}`)
		case strings.HasSuffix(path, "/validatingadmissionpolicybindings/sre-built-in"):
			fmt.Fprint(out, `{"metadata": {"creationTimestamp": "2020-01-01T00:00:00Z", "managedFields": [{"time": "2030-01-28T09:52:00Z"}, {"time": "2021-01-01T00:00:00Z"}]}}`)
		case path == "/metrics":
			fmt.Fprintf(out, "%s%s{enforcement_action=\"audit\",policy=\"sre-built-in\"} %d\n%[2]s{enforcement_action=\"warn\",policy=\"sre-built-in\"} %[3]d\n", started, policyChecks, warnings)
		case strings.Contains(path, fmt.Sprintf("/p%d:8080/", instance)):
			fmt.Fprintf(out, "%s%s{dry_run=\"false\",guardrail=\"own\",verdict=\"warned\"} %d\n%[2]s{dry_run=\"true\",guardrail=\"own\",verdict=\"warned\"} 99\n", started, reviews, warnings)
		default:
			http.Error(out, "refused", http.StatusServiceUnavailable)
		}
	}))
	server.Config.ConnContext = func(ctx context.Context, _ net.Conn) context.Context {
		return context.WithValue(ctx, instanceKey{}, connections.Add(1)%balanced)
	}
	server.Start()
	t.Cleanup(server.Close)
	return &rest.Config{Host: server.URL, Transport: &http.Transport{}}
}

func TestWarningsAreAddedUpAndNeverGuessed(t *testing.T) {
	d := &delivery{countedBy: map[string]string{"built-in": "sre-built-in"}}
	d.server.Namespace = "guardbee"
	guardrails := []*engine.Program{{Guardrail: guardrail.Guardrail{Name: "built-in"}}, {Guardrail: guardrail.Guardrail{Name: "own"}}}
	for _, c := range []struct {
		balanced int32
		each     int
		count    *int
		missing  string
	}{{3, 2, new(6), "^$"}, {3, 0, new(0), "^$"}, {2, 2, new(4), "^2 of 3 "}, {2, 0, nil, "^2 of 3 "}} {
		for _, got := range classicWarnings(t, controlPlane(t, c.balanced, c.each), d, guardrails) {
			assert.Equal(t, c.count, got.Count, c)
			assert.Regexp(t, c.missing, got.Missing, c)
			assert.Equal(t, time.Unix(1700000000+int64(c.balanced)-1, 0).UTC(), got.Since, c)
		}
	}
}

func TestWarningsAreNotCountedFromBeforeAGuardrailWarned(t *testing.T) {
	warningsWith := func(name string) Warnings {
		binding, d := &registration.ValidatingAdmissionPolicyBinding{}, &delivery{countedBy: map[string]string{"built-in": "sre-built-in"}}
		binding.Name, binding.Labels = name, map[string]string{config.GuardrailLabel: "built-in"}
		d.Objects = append(d.Objects, binding)
		return classicWarnings(t, controlPlane(t, 3, 0), d, []*engine.Program{{Guardrail: guardrail.Guardrail{Name: "built-in"}}})[0]
	}
	assert.Equal(t, Warnings{Count: new(0), Since: time.Date(2030, 1, 28, 9, 52, 0, 0, time.UTC)}, warningsWith("sre-built-in"))
	unread := warningsWith("unreadable")
	assert.Nil(t, unread.Count)
	assert.Contains(t, unread.Missing, "cannot tell since when it warns")
}

func classicWarnings(t *testing.T, access *rest.Config, d *delivery, guardrails []*engine.Program) []Warnings {
	return new(survey).warningsOn(t.Context(), access, member{}, d, guardrails)
}
