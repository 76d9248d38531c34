package rollout

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
)

// Verify returns an Options.Verify that checks a random sample of a ring's classic clusters, and one of its hosted ones,
// against its sets, using the hub's admin kubeconfigs.
// A cluster that cannot be checked counts as failed. The fleet gives only the examples of its own guardrails.
func Verify(hubs hub.Hubs, fleet *config.Fleet, sample int) func(context.Context, []status.Cluster) error {
	return func(ctx context.Context, clusters []status.Cluster) error {
		taken := map[bool]int{}
		for _, i := range rand.Perm(len(clusters)) {
			isHosted := clusters[i].Hosted != nil
			if taken[isHosted]++; taken[isHosted] > sample {
				continue
			}
			err := hubs.Visit(ctx, clusters[i].Cluster, func(access *rest.Config) error {
				// An old pod would answer the probes just as well.
				if err := clusters[i].CheckServer(ctx, access); err != nil {
					return err
				}
				return retry.OnError(settling, func(error) bool { return ctx.Err() == nil }, func() error { return verifyOne(ctx, access, fleet, clusters[i]) })
			})
			if errors.Is(err, verify.ErrInconclusive) {
				return fmt.Errorf("%s: %w", clusters[i].ID(), err)
			} else if err != nil {
				return fmt.Errorf("%s is not shown to be protected: %w", clusters[i].ID(), err)
			}
		}
		return nil
	}
}

const maxFindings = 5

// settling allows for the moment that an API server takes to enforce what Hive has just applied.
var settling = wait.Backoff{Steps: 3, Duration: 2 * time.Second}

func verifyOne(ctx context.Context, access *rest.Config, fleet *config.Fleet, cluster status.Cluster) error {
	report, err := evidence.VerifyOne(ctx, access, cluster, fleet)
	findings := report.Findings()
	if len(findings) == 0 {
		return err
	}
	var lines strings.Builder
	for _, finding := range findings[:min(maxFindings, len(findings))] {
		fmt.Fprintf(&lines, "\n  %s: %s", finding.Guardrail, finding.Detail)
	}
	return fmt.Errorf("`guardbee verify` has %d findings, among them:%s", len(findings), &lines)
}
