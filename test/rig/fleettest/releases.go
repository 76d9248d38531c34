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

// SecondConfiguration adds to FirstConfiguration a guardrail whose webhook's name has a hash, and three exceptions.
//
//go:embed second-release/guardbee.yaml
var SecondConfiguration []byte

//go:embed second-release/sets.json.gz
var secondSets []byte

// FirstRelease gives the sets that the first release rendered from FirstConfiguration, and those that this one does.
func FirstRelease(t testing.TB) (first, upgraded []syncset.Set) {
	t.Helper()
	return released(t, firstSets, FirstConfiguration, "first")
}

// SecondRelease is FirstRelease for the second.
func SecondRelease(t testing.TB) (second, upgraded []syncset.Set) {
	t.Helper()
	return released(t, secondSets, SecondConfiguration, "second")
}

func released(t testing.TB, packed, configuration []byte, tag string) (then, now []syncset.Set) {
	t.Helper()
	template, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	then, err = (&syncset.Reader{Stdin: template, Values: Values(tag)}).Read(input.Stdin)
	require.NoError(t, err)
	fleet, err := config.Parse("guardbee.yaml", configuration)
	require.NoError(t, err)
	return then, Processed(t, fleet, "upgraded")
}
