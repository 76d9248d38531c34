package fleettest

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// FirstConfiguration has the rings canary and rest, and two guardrails of its own: no-debug, whose webhook
// fails closed, and no-widgets, which has a selector.
//
//go:embed first-release/guardbee.yaml
var FirstConfiguration []byte

//go:embed first-release/sets.json.gz
var firstSets []byte

// FirstRelease gives the sets that the first release rendered from FirstConfiguration, and those that this one does.
func FirstRelease(t testing.TB) (first, upgraded []syncset.Set) {
	t.Helper()
	template, err := gzip.NewReader(bytes.NewReader(firstSets))
	require.NoError(t, err)
	first, err = (&syncset.Reader{Stdin: template, Values: Values("first")}).Read(input.Stdin)
	require.NoError(t, err)
	fleet, err := config.Parse("guardbee.yaml", FirstConfiguration)
	require.NoError(t, err)
	return first, Processed(t, fleet, "upgraded")
}
