package evidence

import (
	"context"
	"errors"

	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/kube"
)

// Visit is one cluster while a survey is connected to it.
type Visit struct {
	status.Cluster
	Access *rest.Config

	survey   *survey
	member   member
	delivery *delivery
}

// Drift compares the cluster's objects with those that the hub gives it.
func (v Visit) Drift(ctx context.Context) ([]drift.Change, error) {
	client, err := kube.New(v.Access)
	if err != nil {
		return nil, err
	}
	return drift.Find(ctx, client, v.delivery.wanted, v.member.others.For(v.Labels))
}

// Serving is serving.Protects.
func (v Visit) Serving(ctx context.Context) error { return serving.Protects(ctx, v.Access, v.Sets) }

// Probe runs `guardbee verify` on the cluster.
func (v Visit) Probe(ctx context.Context) (verify.Report, error) {
	return verify.RunDelivered(ctx, v.Access, v.delivery.Delivered)
}

// Unchanged reads the hub again, and fails unless the cluster has the same sets and state as when the survey began.
func (v Visit) Unchanged(ctx context.Context) error {
	again := &survey{Options: v.survey.Options, hubs: v.survey.hubs}
	again.Choice = inventory.Choice{Names: []string{v.ID()}}
	reading := v.survey.hubs.Only(v.Cluster.Cluster).Read(ctx)
	members, err := again.members(reading)
	if err := errors.Join(reading.Err(), err); err != nil {
		return err
	}
	if len(members) != 1 || members[0].class != v.member.class || members[0].State != v.State {
		return errors.New("the hub has changed what it gives the cluster; run the command again")
	}
	return nil
}
