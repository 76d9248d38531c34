package plan

import (
	"fmt"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// OldestRelease is the oldest supported OpenShift. The tests run on its Kubernetes, 1.29.
const OldestRelease guardrail.Version = "4.16"

func unsupported(clusters []inventory.Cluster, outside map[string]bool) (names []string) {
	for _, cluster := range clusters {
		// Hive sets the label only once a cluster is installed.
		release := guardrail.Version(cluster.Labels[guardrail.VersionLabel]).Ordinal()
		if release >= 0 && release < OldestRelease.Ordinal() && !outside[cluster.ID()] {
			names = append(names, cluster.ID())
		}
	}
	return names
}

func (p Plan) unsupportedNote() []string {
	if len(p.Unsupported) == 0 {
		return nil
	}
	var old predict.Tally
	for _, name := range p.Unsupported {
		old.Add(predict.TallyOf(name))
	}
	return []string{fmt.Sprintf("Clusters that get guardbee, but are older than OpenShift %s, the oldest that it supports: %s. -o yaml names them all.", OldestRelease, old)}
}
