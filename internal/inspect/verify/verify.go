// Package verify finds out whether a cluster is protected right now. It compares the cluster's
// admission objects with those that it should have, and sends each example as a dry run.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/kube"
)

// Options narrow a run. The zero value checks all of a classic cluster.
type Options struct {
	// Only names the guardrails to check.
	Only []string
	// Hosted says that the cluster has a hosted control plane.
	Hosted bool
}

// ErrInconclusive says that no check failed, but that too few probes could run for a pass.
var ErrInconclusive = errors.New("the cluster is not shown to be protected")

// Guardrails are probed in parallel, because a server that hangs makes each probe wait for the webhook's timeout.
const guardrailsAtOnce = 8

// Run checks a cluster whose ClusterDeployment has these labels. With a nil set it works out what
// to expect from the cluster itself. The report is complete if the error is nil or ErrInconclusive.
func Run(ctx context.Context, restConfig *rest.Config, fleet *config.Fleet, set labels.Set, options Options) (Report, error) {
	return run(ctx, restConfig, func(live *installed) ([]*expectation, []string, error) { return expect(fleet, set, options, live) })
}

func run(ctx context.Context, restConfig *rest.Config, expectOn func(*installed) (_ []*expectation, notes []string, _ error)) (Report, error) {
	client, err := kube.NewInspector(ctx, restConfig)
	if err != nil {
		return Report{}, err
	}
	live, err := readInstalled(ctx, client)
	if err != nil {
		return Report{}, err
	}
	expected, notes, err := expectOn(live)
	if err != nil {
		return Report{}, err
	}

	results, apis := make([][]Result, len(expected)), &servedAPIs{}
	var group errgroup.Group
	group.SetLimit(guardrailsAtOnce)
	for i, e := range expected {
		group.Go(func() error {
			results[i] = slices.Concat(e.compare(live), e.compareMutating(ctx, client), e.trusted(e.probe(ctx, client, apis)))
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}

	report := Report{Notes: notes, Results: slices.Concat(results...)}
	report.allowFor(live)
	return report, conclude(report, expected)
}

// conclude returns ErrInconclusive unless some probe was refused or patched. If the cluster needs the
// webhook server, that must be a probe of a webhook, because policies work while the server is down.
func conclude(report Report, expected []*expectation) error {
	if len(report.Findings()) > 0 {
		return nil
	}
	results, missing := report.Results, "no probe that a guardrail must refuse or patch could run"
	if slices.ContainsFunc(expected, func(e *expectation) bool { return e.needsServer }) {
		results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Form != Webhook })
		missing = "no probe of its webhook server could run"
	}
	if slices.ContainsFunc(results, func(r Result) bool { return r.Acted }) {
		return nil
	}
	if skipped := (Report{Results: results}).With(NotChecked); len(skipped) > 0 {
		return fmt.Errorf("%w: %s; %s", ErrInconclusive, missing, skipped[0])
	}
	return fmt.Errorf("%w: %s", ErrInconclusive, missing)
}
