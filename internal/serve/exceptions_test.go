package serve

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
)

func TestTheLastExceptionsOutlastAFailedOrStuckRead(t *testing.T) {
	fleet, err := config.Load("")
	require.NoError(t, err)
	holding := func(id, text string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Name: id, Labels: map[string]string{config.ExceptionKey: id},
			Annotations: map[string]string{config.ExceptionKey: "{enabled: false, reason: r, " + text + "}"}}
	}
	x := &exceptions{log: slog.New(slog.DiscardHandler)}
	confirms := func(id string, patience time.Duration) bool {
		x.mutex.Lock()
		x.readAt = time.Time{}
		x.mutex.Unlock()
		return x.confirm(fleet, time.Now().Add(patience), id) != nil
	}
	x.list = func(string) ([]metav1.ObjectMeta, error) {
		return []metav1.ObjectMeta{holding("good", "guardrail: scc-validation, until: 2999-01-01"),
			holding("ended", "guardrail: scc-validation, until: 2001-01-01"), holding("unknown", "guardrail: nothing, until: 2999-01-01")}, nil
	}
	assert.True(t, confirms("good", time.Hour))
	assert.False(t, confirms("ended", time.Hour))
	assert.False(t, confirms("unknown", time.Hour))

	stuck := make(chan struct{})
	x.list = func(string) ([]metav1.ObjectMeta, error) { <-stuck; return nil, errors.New("no answer") }
	assert.True(t, confirms("good", time.Millisecond))
	close(stuck)
	assert.True(t, confirms("good", time.Hour))
}
