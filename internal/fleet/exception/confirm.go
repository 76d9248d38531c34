package exception

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	registration "k8s.io/api/admissionregistration/v1"
	authorization "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// State is what a cluster itself showed.
type State string

// The states.
const (
	InForce     State = "in force"
	NotNeeded   State = "not needed"
	Removed     State = "removed"
	TooOld      State = "release too old"
	Unconfirmed State = "not confirmed"
)

// Outcome is the clusters that are in one state for one reason.
type Outcome struct {
	State    State    `json:"state"`
	Detail   string   `json:"detail,omitempty"`
	Clusters []string `json:"clusters"`
}

// Fine reports whether every cluster is as it was asked to be.
func Fine(outcomes []Outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.State == TooOld || o.State == Unconfirmed })
}

const (
	clustersAtOnce = 32
	clusterTimeout = 10 * time.Second
	pollInterval   = 500 * time.Millisecond
)

// check asks one cluster. The error, if any, explains the state.
type check func(context.Context, *kube.Client) (State, error)

// await asks each cluster at least once, and the unconfirmed ones again until the timeout.
func await(ctx context.Context, h *hub.Hub, clusters []inventory.Cluster, timeout time.Duration, ask check) (outcomes []Outcome) {
	states, details := slices.Repeat([]State{Unconfirmed}, len(clusters)), make([]string, len(clusters))
	waiting := func(i int) bool { return states[i] == Unconfirmed && clusters[i].Skipped == "" }
	for deadline, again := time.Now().Add(timeout), true; again; {
		var group errgroup.Group
		group.SetLimit(clustersAtOnce)
		for i := range clusters {
			if waiting(i) {
				group.Go(func() error { states[i], details[i] = askOne(ctx, h, clusters[i], ask); return nil })
			}
		}
		_ = group.Wait() // The errors are in details.
		again = false
		for i := range clusters {
			again = again || waiting(i) && time.Now().Before(deadline) && ctx.Err() == nil
		}
		if again {
			time.Sleep(pollInterval)
		}
	}
	for i, cluster := range clusters {
		if cluster.Skipped != "" {
			details[i] = fmt.Sprintf("it is %s, so Hive will make the change only when it returns", cluster.Skipped)
		}
		outcomes = withOutcome(outcomes, states[i], details[i], cluster.ID())
	}
	return outcomes
}

func withOutcome(outcomes []Outcome, state State, detail string, clusters ...string) []Outcome {
	at := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.State == state && o.Detail == detail })
	if at < 0 {
		at, outcomes = len(outcomes), append(outcomes, Outcome{State: state, Detail: detail})
	}
	outcomes[at].Clusters = append(outcomes[at].Clusters, clusters...)
	return outcomes
}

func askOne(ctx context.Context, h *hub.Hub, cluster inventory.Cluster, ask check) (State, string) {
	ctx, cancel := context.WithTimeout(ctx, clusterTimeout)
	defer cancel()
	state := Unconfirmed
	err := h.Visit(ctx, cluster, func(access *rest.Config) error {
		client, err := kube.New(access)
		if err == nil {
			state, err = ask(ctx, client)
		}
		return err
	})
	if err != nil {
		return state, err.Error()
	}
	return state, ""
}

// Confirm waits until each cluster shows that its policies and its server honour the exception.
func (g *Grant) Confirm(ctx context.Context, h *hub.Hub, timeout time.Duration) []Outcome {
	return await(ctx, h, g.clusters, timeout, g.check)
}

// ConfirmRemoved waits until none of some exceptions' clusters has their webhooks or their marker.
func ConfirmRemoved(ctx context.Context, h *hub.Hub, found inventory.Inventory, timeout time.Duration, exceptions ...Listed) []Outcome {
	var revoked []string
	had := map[string]bool{}
	for _, e := range exceptions {
		revoked = append(revoked, e.ID)
		for _, id := range e.Clusters {
			had[id] = true
		}
	}
	clusters := slices.DeleteFunc(found.Members(), func(c inventory.Cluster) bool { return !had[c.ID()] })
	return await(ctx, h, clusters, timeout, func(ctx context.Context, client *kube.Client) (State, error) {
		for _, path := range []string{kube.Path(validating), kube.Path(clusterRoles)} {
			left, err := labelled[metav1.PartialObjectMetadata](ctx, client, path, config.ExceptionKey+" in ("+strings.Join(revoked, ",")+")")
			if err != nil {
				return Unconfirmed, err
			} else if len(left) > 0 {
				return Unconfirmed, errors.New("the cluster still has it")
			}
		}
		return Removed, nil
	})
}

var (
	validating   = registration.SchemeGroupVersion.WithResource("validatingwebhookconfigurations")
	mutating     = registration.SchemeGroupVersion.WithResource("mutatingwebhookconfigurations")
	policies     = registration.SchemeGroupVersion.WithResource("validatingadmissionpolicies")
	clusterRoles = rbacv1.SchemeGroupVersion.WithResource("clusterroles")

	errNotApplied = errors.New("it has not arrived; the cluster's ClusterSync says whether Hive has tried")
	errTooOld     = errors.New("its release of guardbee does not know exceptions, and goes on enforcing the guardrail; roll out a newer one")
)

// labelled finds nothing of a kind that the cluster does not serve.
func labelled[Item any](ctx context.Context, client *kube.Client, path, selector string) ([]Item, error) {
	list, err := kube.Receive[struct{ Items []Item }](ctx, client.REST.Get().AbsPath(path).Param("labelSelector", selector))
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return list.Items, err
}

func (g *Grant) check(ctx context.Context, client *kube.Client) (State, error) {
	result := client.Request(http.MethodPatch, clusterRoles, "", manifests.ExceptionName(g.fleet, g.ID)).
		SetHeader("Content-Type", string(types.MergePatchType)).Body([]byte("{}")).Do(ctx)
	if err := result.Error(); apierrors.IsNotFound(err) {
		return Unconfirmed, errNotApplied
	} else if err != nil {
		return Unconfirmed, err
	}
	if state, err := g.checkRelease(ctx, client); err != nil {
		return state, err
	}
	if !slices.ContainsFunc(result.Warnings(), func(w utilnet.WarningHeader) bool { return w.Text == review.Confirmation(g.ID, g.exception.Until) }) {
		return Unconfirmed, errors.New("it has arrived, but the webhook server does not answer that it has it; `guardbee verify` says whether the server is running")
	}
	return InForce, nil
}

// checkRelease returns an error unless the cluster has the guardrail, and its policies let the callers pass.
func (g *Grant) checkRelease(ctx context.Context, client *kube.Client) (State, error) {
	carries := func(object metav1.Object) bool {
		return object.GetLabels()[manifests.InertLabel] == "" && slices.Contains(manifests.GuardrailsOf(object), g.Guardrail)
	}
	placed, recent := false, false
	for _, path := range []string{kube.Path(validating), kube.Path(mutating)} {
		configurations, err := labelled[metav1.PartialObjectMetadata](ctx, client, path, config.GuardrailLabel)
		if err != nil {
			return Unconfirmed, err
		}
		for _, configuration := range configurations {
			placed, recent = placed || carries(&configuration), recent || configuration.Annotations[manifests.GuardrailsAnnotation] != ""
		}
	}
	found, err := labelled[*registration.ValidatingAdmissionPolicy](ctx, client, kube.Path(policies), config.GuardrailLabel)
	found = slices.DeleteFunc(found, func(policy *registration.ValidatingAdmissionPolicy) bool { return !carries(policy) })
	ignoresMarker := func(policy *registration.ValidatingAdmissionPolicy) bool {
		return !slices.ContainsFunc(policy.Spec.Validations, func(v registration.Validation) bool {
			return strings.HasSuffix(v.Expression, compiler.Excepted(g.Guardrail))
		})
	}
	switch {
	case err != nil:
		return Unconfirmed, err
	case !recent || slices.ContainsFunc(found, ignoresMarker):
		return TooOld, errTooOld
	case len(found) > 0:
		return Unconfirmed, g.checkMarker(ctx, client)
	case !placed:
		return NotNeeded, errors.New("the cluster does not have the guardrail")
	}
	return Unconfirmed, nil
}

// checkMarker asks the authorizer what a policy would. In CEL, a service account is not in system:authenticated.
func (g *Grant) checkMarker(ctx context.Context, client *kube.Client) error {
	names, path := g.fleet.Names, compiler.Mark(g.fleet.Vocabulary, g.exception.Covered()).Paths()[0]
	for _, verb := range []string{g.Guardrail, compiler.NoGuardrail} {
		body, err := input.JSON.Marshal(authorization.SubjectAccessReview{Spec: authorization.SubjectAccessReviewSpec{
			User: serviceaccount.MakeUsername(names.Namespace, names.Server), Groups: serviceaccount.MakeGroupNames(names.Namespace),
			NonResourceAttributes: &authorization.NonResourceAttributes{Path: path, Verb: verb}}})
		if err != nil {
			return err
		}
		answer, err := kube.Receive[authorization.SubjectAccessReview](ctx, client.Request(http.MethodPost,
			authorization.SchemeGroupVersion.WithResource("subjectaccessreviews"), "", "").SetHeader("Content-Type", "application/json").Body(body))
		switch {
		case err != nil:
			return err
		case verb == g.Guardrail && !answer.Status.Allowed:
			return errNotApplied
		case verb == compiler.NoGuardrail && answer.Status.Allowed:
			return errors.New("the webhook server's service account may do everything there, so policies ignore exceptions; remove the binding that makes it a cluster-admin")
		}
	}
	return nil
}
