package verify_test

import (
	"net/http"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/inspect/verify"
)

// stalling suspends the webhook server during each probe, until one that should be refused has been admitted for that.
type stalling struct {
	http.RoundTripper
	t    *testing.T
	done *bool
}

func (s stalling) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet || *s.done {
		return s.RoundTripper.RoundTrip(request)
	}
	again := request.Clone(request.Context())
	if request.GetBody != nil {
		again.Body, _ = request.GetBody() // The body is in memory.
	}
	response, err := s.RoundTripper.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusForbidden {
		return response, err
	}
	require.NoError(s.t, response.Body.Close())
	require.NoError(s.t, syscall.Kill(server.PID(), syscall.SIGSTOP))
	defer func() { require.NoError(s.t, syscall.Kill(server.PID(), syscall.SIGCONT)) }()
	response, err = s.RoundTripper.RoundTrip(again)
	*s.done = err == nil && response.StatusCode < http.StatusBadRequest
	return response, err
}

func TestAProbeThatTimesOutIsTriedAgain(t *testing.T) {
	install(t, webhookOnly)
	config, admitted := rest.CopyConfig(cluster.Config), false
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return stalling{next, t, &admitted} })
	report, err := verify.Run(t.Context(), config, fleet, webhookOnly, verify.Options{Only: []string{"namespace-validation"}})
	require.NoError(t, err)
	assert.True(t, admitted)
	assert.Empty(t, report.Findings())
}
