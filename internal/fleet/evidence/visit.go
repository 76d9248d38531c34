package evidence

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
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
	wanted := v.delivery.wanted
	wanted.Objects = v.Localize(wanted.Objects)
	changes, err := drift.Find(ctx, client, wanted, v.member.others.For(v.Labels))
	// The hub has a hosted cluster's exceptions only as templates.
	return slices.DeleteFunc(changes, func(c drift.Change) bool {
		return v.Hosted != nil && v.isGiven(c.Exception) && strings.TrimSuffix(c.Ref().Name, ".members") == manifests.ExceptionName(v.delivery.Fleet, c.Exception)
	}), err
}

// isGiven reports whether the hub gives the cluster an exception.
func (v Visit) isGiven(id string) bool {
	return slices.ContainsFunc(v.survey.exceptions, func(e exception.Listed) bool { return e.ID == id && slices.Contains(e.Clusters, v.ID()) })
}

// isGivenAs reports whether the hub gives the cluster an exception with this effect and end.
func (v Visit) isGivenAs(has config.ExceptionSummary) bool {
	return slices.ContainsFunc(v.survey.exceptions, func(e exception.Listed) bool {
		return e.ID == has.ID && e.Guardrail == has.Guardrail && e.Effect == has.Effect && e.Mode == has.Mode &&
			e.Until.Equal(has.Until) && slices.Contains(e.Clusters, v.ID())
	})
}

// Serving is serving.Protects. A hosted cluster is asked nothing: its Package was read when the survey began, perhaps
// before a repair.
func (v Visit) Serving(ctx context.Context) error {
	if v.Hosted != nil {
		return nil
	}
	return serving.Protects(ctx, v.Access, v.Sets)
}

// Probe runs `guardbee verify` on the cluster.
func (v Visit) Probe(ctx context.Context) (verify.Report, error) {
	return verify.RunDelivered(ctx, v.Access, v.delivery.on(v.Cluster))
}

// Unchanged reads the hub again, and fails unless the cluster has the same sets and state as when the survey began.
func (v Visit) Unchanged(ctx context.Context) error {
	again := &survey{Options: v.survey.Options, hubs: v.survey.hubs}
	again.Choice = inventory.Choice{Names: []string{v.ID()}}
	reading := v.survey.hubs.Only(v.Cluster.Cluster).Read(ctx)
	if v.Hosted != nil && len(reading.Parts) == 1 {
		reading.Parts[0].Guests = hosted.GuestsOf(ctx, reading.Parts[0].Hub, v.Hosted.Management, v.Release.Name)
	}
	members, err := again.members(reading)
	if err := errors.Join(reading.Err(), err); err != nil {
		return err
	}
	if len(members) != 1 || members[0].class != v.member.class || members[0].State != v.State {
		return errors.New("the hub has changed what it gives the cluster; run the command again")
	}
	return nil
}

// awaitServer is CheckServer. After a repair, it gives package-operator time to see that a hosted cluster is right again.
func (v Visit) awaitServer(ctx context.Context) error {
	err := v.CheckServer(ctx, v.Access)
	if err == nil || v.Hosted == nil || v.survey.Before == nil {
		return err
	}
	_ = wait.PollUntilContextTimeout(ctx, time.Second, operatorRetry, true, func(ctx context.Context) (bool, error) { // The error is err.
		if now, missing := inventory.Find(hosted.GuestsOf(ctx, v.survey.hubs.Of(v.Cluster.Cluster), v.Hosted.Management, v.Release.Name), v.ID()); missing == nil {
			v.Cluster.Cluster = now
			err = v.CheckServer(ctx, v.Access)
		}
		return err == nil, nil
	})
	return err
}

// operatorRetry is a little over the time after which package-operator tries a phase again.
const operatorRetry = 40 * time.Second
