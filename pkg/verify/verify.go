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

	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/config"
)

// Options narrow a run. The zero value checks all of a classic cluster.
type Options struct {
	// Only names the guardrails to check.
	Only []string
	// Hosted says that the cluster has a hosted control plane.
	Hosted bool
}

// ErrNothingChecked says that no probe showed a guardrail at work, though none failed either.
var ErrNothingChecked = errors.New("no probe that a guardrail must refuse or patch could run, so the cluster is not shown to be protected")

// A server that hangs costs each probe its webhook's timeout.
const guardrailsAtOnce = 8

// Run checks a cluster whose ClusterDeployment has these labels. With a nil set it works out what
// to expect from the cluster itself. The report is whole if the error is nil or ErrNothingChecked.
func Run(ctx context.Context, restConfig *rest.Config, fleet *config.Fleet, set labels.Set, options Options) (Report, error) {
	client, err := kube.New(ctx, restConfig)
	if err != nil {
		return Report{}, err
	}
	live, err := readInstalled(ctx, client)
	if err != nil {
		return Report{}, err
	}
	expected, notes, err := expect(fleet, set, options, live)
	if err != nil {
		return Report{}, err
	}

	results := make([][]Result, len(expected))
	var group errgroup.Group
	group.SetLimit(guardrailsAtOnce)
	for i, e := range expected {
		group.Go(func() error {
			results[i] = append(e.compare(live), e.probe(ctx, client)...)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}

	report := Report{Notes: notes, Results: slices.Concat(results...)}
	if !slices.ContainsFunc(report.Results, func(r Result) bool { return r.Acted || r.Status == Failed }) {
		if skipped := report.With(NotChecked); len(skipped) > 0 {
			return report, fmt.Errorf("%w; %s", ErrNothingChecked, skipped[0])
		}
		return report, ErrNothingChecked
	}
	return report, nil
}
