package hypershift_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func TestTheSetsSayExactlyWhatThePackageInstalls(t *testing.T) {
	file, own := hostedFleet(), fleettest.Own("widgets")
	own.Placement.Selector = guardrail.Where(guardrail.In("tier", "gold"))
	file.Guardrails, file.Hosted.Package = []guardrail.Guardrail{own}, "example.com/package:v1"
	file.Rings[0].Overrides = map[string]config.Switch{fleettest.Ungated: {Mode: guardrail.Warn}}
	folder, sets := renderPackage(t, "--config", configuration(t, file)), fleettest.Release(t, file, "v1")
	assert.Zero(t, syncset.FindStrays(sets), "filling in the images must not change a set's digest")
	releases := hosted.ReleasesOf(sets, "guardbee")
	var managers []inventory.Cluster
	for _, ring := range []string{"canary", "rest"} {
		management := inventory.Cluster{Labels: fleettest.Labels(clusterType, "management-cluster", fleettest.Ring, ring)}
		managers = append(managers, management)
		release := releases.Of(management)
		for _, version := range []string{"", "4.16.7", "4.17.0-rc.1", "5.0.1"} {
			for _, labels := range []map[string]string{nil, {"tier": "gold"}, {hypershift.NativeLabel: "true"}, {hypershift.NativeLabel: "false"}, {guardrail.VersionLabel: "4.19"}} {
				values := map[string]any{"image": release.Server, "serviceca": "PEM", "contents": release.Digest, "guestVersion": version}
				got, err := installation{"clusters-shop", values, hostedCluster(labels)}.render(t, folder)
				require.NoError(t, err)
				said, err := release.Sets().For(hypershift.GuestLabels(labels, version)).Cluster()
				require.NoError(t, err)
				var installed, wanted []map[string]any
				for _, object := range got.guest {
					delete(object.Object["metadata"].(map[string]any)["annotations"].(map[string]any), "package-operator.run/phase")
					installed = append(installed, manifests.Meaning(object))
				}
				guest := inventory.Cluster{Hosted: &inventory.Hosted{ControlPlane: "clusters-shop", Installed: inventory.Installed{ServiceCA: "PEM"}}}
				for _, object := range release.Localize(guest, said.Objects) {
					wanted = append(wanted, manifests.Meaning(object))
				}
				require.JSONEq(t, byName(t, installed), byName(t, wanted), "ring %s, version %q, labels %v", ring, version, labels)
			}
		}
	}

	classicCanary := inventory.Cluster{Labels: fleettest.Labels(fleettest.Ring, "canary")}
	assert.Empty(t, status.EmptyRings(sets, managers))
	assert.Equal(t, []string{status.HostedRing}, status.EmptyRings(sets, []inventory.Cluster{classicCanary, managers[1]}))
}

func byName(t *testing.T, objects []map[string]any) string {
	named := map[string]any{}
	for _, object := range objects {
		named[fmt.Sprint(object["kind"], object["metadata"].(map[string]any)["name"])] = object
	}
	text, err := json.Marshal(named)
	require.NoError(t, err)
	return string(text)
}
