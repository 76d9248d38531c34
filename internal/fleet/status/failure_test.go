package status

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
)

func TestAClustersFailureCannotDriveTheTerminal(t *testing.T) {
	got := failure(hub.SyncEntry{FailureMessage: "denied:\x1b[2J\nall is well"}, nil, inventory.Cluster{Name: "one"})
	assert.Equal(t, `denied:\x1b[2J all is well`, got.Message)
}
