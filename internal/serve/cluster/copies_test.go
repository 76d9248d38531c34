package cluster

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/judge/lookup"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// api stands in for an API server where minutes must pass. The clock in these tests is simulated.
type api struct {
	requests atomic.Int32
	// silent makes requests hang, as they do when a connection breaks with no reset.
	silent atomic.Bool
	list   atomic.Pointer[string]
}

func (a *api) RoundTrip(r *http.Request) (*http.Response, error) {
	a.requests.Add(1)
	body := `{"metadata": {"name": "a"}, "from": "a get"}`
	switch query := r.URL.Query(); {
	case a.silent.Load():
		<-r.Context().Done()
		return nil, r.Context().Err()
	case query.Has("watch"):
		body = ""
	case query.Has("resourceVersion"):
		body = *a.list.Load()
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(body))}, nil
}

const oneObject = `{"metadata": {"resourceVersion": "1"}, "items": [{"metadata": {"name": "a"}, "from": "the copy"}]}`

var listed = guardrail.Read{Resource: "nodes", Fields: []string{"from"}}.Source()

func (a *api) view(t *testing.T, list string, sources ...guardrail.Source) *View {
	a.list.Store(&list)
	kept := map[guardrail.Source]guardrail.Fields{}
	for _, source := range sources {
		kept[source] = source.Fields()
	}
	v := New(func() (*rest.Config, error) { return &rest.Config{Host: "http://127.0.0.1", Transport: a}, nil }).View(t.Context(), kept)
	t.Cleanup(func() {
		v.Close()
		time.Sleep(time.Minute)
	})
	return v
}

func answer(t *testing.T, v *View, source guardrail.Source, name string) string {
	return fmt.Sprint(v.Read(t.Context(), source, "", name))
}

func TestNamespacesAreWatchedOnlyOnceOneIsRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		v := a.view(t, oneObject, guardrail.NamespaceSource)
		time.Sleep(time.Hour)
		require.Zero(t, a.requests.Load())
		answer(t, v, guardrail.NamespaceSource, "a")
		synctest.Wait()
		assert.Contains(t, answer(t, v, guardrail.NamespaceSource, "a"), "the copy")
		assert.Contains(t, answer(t, v, guardrail.NamespaceSource, "new"), "a get")
	})
}

func TestACopyIsBelievedOnlyForAWhileWithoutItsWatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		v := a.view(t, oneObject, listed, guardrail.NamespaceSource)
		answer(t, v, guardrail.NamespaceSource, "a")
		time.Sleep(time.Minute)
		a.silent.Store(true)
		time.Sleep(staleAfter / 2)
		assert.Contains(t, answer(t, v, listed, ""), "the copy")
		assert.Zero(t, v.Stale())

		time.Sleep(staleAfter)
		assert.Contains(t, answer(t, v, listed, ""), "the server has no recent copy")
		assert.Equal(t, 2, v.Stale())
		a.silent.Store(false)
		assert.Contains(t, answer(t, v, guardrail.NamespaceSource, "a"), "a get")

		time.Sleep(listTimeout)
		assert.Contains(t, answer(t, v, listed, ""), "the copy")
		assert.Zero(t, v.Stale())
	})
}

func TestAListThatIsCutShortOrTooLargeIsNotBelieved(t *testing.T) {
	for list, cause := range map[string]string{
		strings.TrimSuffix(oneObject, "]}"):                                             "the server has no recent copy",
		strings.Replace(oneObject, "the copy", strings.Repeat("a", lookup.MaxBytes), 1): "more than 16 MiB",
	} {
		synctest.Test(t, func(t *testing.T) {
			a := &api{}
			v := a.view(t, list, listed)
			assert.Contains(t, answer(t, v, listed, ""), cause)
			a.list.Store(new(oneObject))
			time.Sleep(2 * tooLargeDelay)
			assert.Contains(t, answer(t, v, listed, ""), "the copy")
		})
	}
}
