package rollout

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/config"
	"github.com/guardbee/guardbee/pkg/fleet/hub"
	"github.com/guardbee/guardbee/pkg/fleet/inventory"
	"github.com/guardbee/guardbee/pkg/verify"
)

// Verify is a Gate that verifies a random sample of a ring, through the hub's admin kubeconfigs. A
// cluster that cannot be checked fails it too.
func Verify(h *hub.Hub, fleet *config.Fleet, sample int) func(context.Context, []inventory.Cluster) error {
	return func(ctx context.Context, clusters []inventory.Cluster) error {
		for _, i := range rand.Perm(len(clusters))[:min(sample, len(clusters))] {
			if err := verifyOne(ctx, h, fleet, clusters[i]); err != nil {
				return fmt.Errorf("%s is not shown to be protected: %w", clusters[i].ID(), err)
			}
		}
		return nil
	}
}

const maxFindings = 5

func verifyOne(ctx context.Context, h *hub.Hub, fleet *config.Fleet, cluster inventory.Cluster) error {
	access, err := h.Reach(ctx, cluster)
	if err != nil {
		return err
	}
	report, err := verify.Run(ctx, access, fleet, cluster.Labels, verify.Options{})
	findings := report.Findings()
	if len(findings) == 0 {
		// A release is above all a new server, about which a working policy says nothing.
		reached := slices.ContainsFunc(report.Results, func(r verify.Result) bool { return r.Form == verify.Webhook && r.Acted })
		if err == nil && !reached && fleet.EnforcementOn(cluster.Labels) != config.NativeOnly {
			return errors.New("no probe of its webhook server could run; `guardbee verify` says why")
		}
		return err
	}
	var lines strings.Builder
	for _, finding := range findings[:min(maxFindings, len(findings))] {
		fmt.Fprintf(&lines, "\n  %s: %s", finding.Guardrail, finding.Detail)
	}
	return fmt.Errorf("`guardbee verify` has %d findings, among them:%s", len(findings), &lines)
}
