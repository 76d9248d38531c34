package kube_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/kube"
)

func TestNoWriteLeavesTheClientButAsADryRun(t *testing.T) {
	seen := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		seen <- r.Method + fmt.Sprint(r.URL.Query()["dryRun"])
	}))
	defer server.Close()
	client, err := kube.New(&rest.Config{Host: server.URL})
	require.NoError(t, err)

	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		require.NoError(t, client.REST.Verb(method).AbsPath("/api").Param("dryRun", "").Do(t.Context()).Error())
		assert.Equal(t, method+"[All]", <-seen)
	}
	assert.ErrorContains(t, client.REST.Delete().AbsPath("/api").Body([]byte("{}")).Do(t.Context()).Error(), "might not be a dry run")
	assert.Empty(t, seen)
}
