package lookup_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/lookup"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func TestASetThatFollowsChangesIsOneThatWasListed(t *testing.T) {
	random, set, stored := rand.New(rand.NewPCG(1, 2)), &lookup.Set{}, map[[2]string]engine.Found{}
	namespaces := []string{"a", "a-b", "b"}
	for i := range 500 {
		object := engine.Found{Namespace: namespaces[random.IntN(3)], Name: fmt.Sprint(random.IntN(5)), JSON: fmt.Sprint(i)}
		if key := [2]string{object.Namespace, object.Name}; random.IntN(2) == 0 {
			stored[key] = object
			set.Put(object)
			require.Equal(t, []engine.Found{object}, set.Find(object.Namespace, object.Name))
		} else {
			delete(stored, key)
			set.Remove(object)
			require.Empty(t, set.Find(object.Namespace, object.Name))
		}
		all := slices.Collect(maps.Values(stored))
		listed := lookup.NewSet(slices.Clone(all))
		require.True(t, slices.Equal(listed.Find("", ""), set.Find("", "")))
		require.Equal(t, listed.Bytes, set.Bytes)
		require.ElementsMatch(t, slices.DeleteFunc(all, func(o engine.Found) bool { return o.Namespace != object.Namespace }), set.Find(object.Namespace, ""))
	}
}

func FuzzCuttingAgainChangesNothing(f *testing.F) {
	f.Add(`{"kind": "A", "metadata": {"name": "a", "managedFields": []}, "spec": {"rules": [ {"host": "h", "b": 1}, null, [ {} ] ]}}`, "spec.rules[*].host")
	f.Add(`{"metadata": {"name": "a", "labels": {"a.b/c": "d", "e": "f"}}}`, "metadata.labels['a.b/c']")
	f.Add(`null`, "a..b")
	f.Fuzz(func(t *testing.T, object, field string) {
		kept := guardrail.Read{Fields: []string{field}}.Source().Fields()
		found, err := lookup.Cut([]byte(object), kept)
		if err != nil {
			return
		}
		require.True(t, json.Valid([]byte(found.JSON)))
		again, err := lookup.Cut([]byte(found.JSON), kept)
		require.NoError(t, err)
		require.Equal(t, found, again)
	})
}
