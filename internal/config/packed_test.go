package config_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
)

func FuzzAPackedConfigurationLoadsUnlessItIsCutShort(f *testing.F) {
	f.Add(uint8(0))
	f.Add(uint8(9))
	f.Fuzz(func(t *testing.T, lost uint8) {
		packed := config.Pack([]byte(head + "names: {sets: packed}"))
		fleet, err := config.Parse("guardbee.yaml", []byte(packed[:max(4, len(packed)-int(lost))]))
		if lost > 0 {
			require.ErrorContains(t, err, "guardbee.yaml: the compressed configuration is damaged")
			return
		}
		require.NoError(t, err)
		assert.Equal(t, "packed", fleet.Names.Sets)
	})
}

func TestAPackedConfigurationCannotPassTheSizeLimit(t *testing.T) {
	_, err := config.Parse("guardbee.yaml", []byte(config.Pack(make([]byte, 2*config.MaxFileBytes))))
	assert.ErrorContains(t, err, "larger than the limit")
}
