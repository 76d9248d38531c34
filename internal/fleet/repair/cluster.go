package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	registration "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/kube"
)

// stage is when a change is undone. Whatever can lessen protection comes after whatever replaces it.
type stage int

const (
	strayExceptions stage = iota
	// server also has the monitoring objects. A failure there holds up no later stage.
	server
	policies
	// webhooks come after policies, because restoring one may leave its work to them.
	webhooks
	grantedExceptions
	orphans
	stages
)

// isPolicy is true of bindings too.
func isPolicy(c drift.Change) bool { return strings.Contains(c.Ref().Kind, "AdmissionPolicy") }

func stageOf(c drift.Change) stage {
	switch ref := c.Ref(); {
	case c.Kind == drift.Orphaned && c.Exception != "":
		return strayExceptions
	case c.Kind == drift.Orphaned:
		return orphans
	case c.Exception != "":
		return grantedExceptions
	case ref.Group != registration.GroupName:
		return server
	case isPolicy(c):
		return policies
	}
	return webhooks
}

const (
	// policyLoad is twice the longest that an API server takes to enforce a policy.
	policyLoad = 2 * time.Second
	// patience is how long a cluster has to start its server, and to inject CA bundles.
	patience = time.Minute
)

// repair undoes those of a cluster's changes that were in the plan. It starts again if an object changes under it.
func repair(ctx context.Context, v evidence.Visit, planned []drift.Change) error {
	changedMeanwhile := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	return retry.OnError(retry.DefaultRetry, changedMeanwhile, func() error { return attempt(ctx, v, planned) })
}

// attempt reads the cluster, then the hub, and then writes only the versions that it read. So it cannot overwrite what
// Hive has since delivered, and needs no lock.
func attempt(ctx context.Context, v evidence.Visit, planned []drift.Change) error {
	changes, err := v.Drift(ctx)
	if err == nil {
		err = v.Unchanged(ctx)
	}
	if err != nil {
		return err
	}
	writer, err := kube.NewWriter(v.Access)
	if err != nil {
		return err
	}
	var byStage [stages][]drift.Change
	// A change that is new since the plan is left alone, and so is whatever comes after it.
	last := orphans
	for _, c := range changes {
		if slices.ContainsFunc(planned, func(p drift.Change) bool {
			return p.Object == c.Object && (p.Kind == drift.Orphaned) == (c.Kind == drift.Orphaned)
		}) {
			byStage[stageOf(c)] = append(byStage[stageOf(c)], c)
		} else if c.Kind != drift.Orphaned {
			last = min(last, stageOf(c))
		}
	}
	var failed error
	for now := range min(last+1, orphans) {
		err := undo(ctx, writer, byStage[now])
		if failed = errors.Join(failed, err); err != nil && now == policies {
			return failed
		}
	}
	if failed != nil || last < orphans {
		return failed
	}
	// An orphan may be all that protects the cluster until the rest works.
	if err := awaitEnforcement(ctx, v, len(byStage[orphans]) > 0); err != nil {
		return err
	}
	return undo(ctx, writer, byStage[orphans])
}

// undo returns once the API servers have had time to act on any policy that it changes.
func undo(ctx context.Context, writer *kube.Client, changes []drift.Change) (failed error) {
	stuck := map[string]bool{} // An exception's objects are safe only in their order.
	for _, c := range changes {
		if !stuck[c.Exception] {
			err := c.Undo(ctx, writer)
			stuck[c.Exception], failed = err != nil && c.Exception != "", errors.Join(failed, err)
		}
	}
	if failed == nil && slices.ContainsFunc(changes, isPolicy) {
		select {
		case <-ctx.Done():
		case <-time.After(policyLoad):
		}
	}
	return cmp.Or(failed, ctx.Err())
}

// awaitEnforcement waits until the server runs and no probe gets past its guardrail. It fails only if orphans wait
// for that; otherwise the verification that follows says what is wrong.
func awaitEnforcement(ctx context.Context, v evidence.Visit, orphansWait bool) error {
	obstacle := errors.New("it was not checked in time")
	_ = wait.PollUntilContextTimeout(ctx, time.Second, patience, true, func(ctx context.Context) (bool, error) { // The error is obstacle.
		if err := enforces(ctx, v); ctx.Err() == nil {
			obstacle = err
		}
		return obstacle == nil, nil
	})
	if obstacle != nil && orphansWait {
		return fmt.Errorf("the objects that are left over stay until the others work: %w", obstacle)
	}
	return nil
}

func enforces(ctx context.Context, v evidence.Visit) error {
	if v.Hosted != nil { // package-operator creates what is missing.
		changes, err := v.Drift(ctx)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(changes, func(c drift.Change) bool { return c.Kind == drift.Missing }); i >= 0 {
			return errors.New(changes[i].String())
		}
	}
	if err := v.Serving(ctx); err != nil && !errors.Is(err, serving.ErrNoNodes) {
		return err
	}
	report, err := v.Probe(ctx)
	if err != nil && !errors.Is(err, verify.ErrInconclusive) {
		return err
	}
	// Other failures can be the orphans' own doing.
	if i := slices.IndexFunc(report.Results, func(r verify.Result) bool { return r.GotPast && r.Status == verify.Failed }); i >= 0 {
		return errors.New(report.Results[i].String())
	}
	return nil
}
