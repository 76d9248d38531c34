// Package serving finds out whether a cluster runs the version of the webhook server that its sets give it.
//
// Neither Hive's status nor an answer from a webhook shows that. Hive reports Success once the DaemonSet is
// stored, and while a new pod cannot start, the old one goes on answering.
package serving

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/kube"
)

// ErrNotServing means that the cluster was read, and does not run the wanted server.
var ErrNotServing = errors.New("the server is not running this release")

// ErrNoNodes means that the DaemonSet is right, on a cluster that has nowhere to run it.
var ErrNoNodes = errors.New("it has no nodes, so no pod can show whether the server starts")

// Check returns nil if each of the server's pods is ready and has the image and configuration that the cluster's
// sets give it. It returns ErrNotServing, wrapped, if that is not so. Any other error means that it could not tell.
func Check(ctx context.Context, access *rest.Config, sets predict.Sets) error {
	_, server := sets.Server()
	if server == nil {
		return errors.New("its sets hold no server")
	}
	var wanted, live appsv1.DaemonSet
	if err := json.Unmarshal(server.JSON, &wanted); err != nil {
		return err
	}
	client, err := kube.New(access)
	if err != nil {
		return err
	}
	err = client.Get(ctx, appsv1.SchemeGroupVersion.WithResource("daemonsets"), server.Namespace, server.Name, &live)
	switch {
	case apierrors.IsNotFound(err):
		return fmt.Errorf("%w: the %s is missing", ErrNotServing, server)
	case err != nil:
		return err
	case !sameVersion(wanted.Spec.Template, live.Spec.Template):
		return fmt.Errorf("%w: the %s has another image or configuration", ErrNotServing, server)
	case live.Status.DesiredNumberScheduled == 0:
		nodes, err := kube.Receive[struct{ Items []struct{} }](ctx, client.REST.Get().AbsPath("/api/v1/nodes").Param("limit", "1"))
		if err != nil || len(nodes.Items) == 0 {
			return cmp.Or(err, ErrNoNodes)
		}
	}
	if problem := unfinished(&live); problem != "" {
		return fmt.Errorf("%w: the %s %s", ErrNotServing, server, problem)
	}
	return nil
}

// Protects is Check, and also requires a CA bundle in each of the webhooks that the sets give the cluster.
func Protects(ctx context.Context, access *rest.Config, sets predict.Sets) error {
	if err := Check(ctx, access, sets); err != nil {
		return err
	}
	client, err := kube.New(access)
	if err != nil {
		return err
	}
	for ref := range sets.Wanted() {
		if !ref.IsWebhooks() {
			continue
		}
		var live registration.ValidatingWebhookConfiguration
		if err := client.Get(ctx, registration.SchemeGroupVersion.WithResource(strings.ToLower(ref.Kind)+"s"), "", ref.Name, &live); err != nil {
			return err
		}
		if slices.ContainsFunc(live.Webhooks, func(w registration.ValidatingWebhook) bool { return len(w.ClientConfig.CABundle) == 0 }) {
			return fmt.Errorf("%w: the %s has no CA bundle", ErrNotServing, ref)
		}
	}
	return nil
}

// sameVersion relies on the pod's annotations, which change with the server's configuration.
func sameVersion(wanted, live corev1.PodTemplateSpec) bool {
	return labels.SelectorFromValidatedSet(wanted.Annotations).Matches(labels.Set(live.Annotations)) &&
		slices.EqualFunc(wanted.Spec.Containers, live.Spec.Containers, func(a, b corev1.Container) bool { return a.Image == b.Image })
}

// unfinished says what a DaemonSet's update still lacks. A node counts as updated only once its old pod has gone.
func unfinished(d *appsv1.DaemonSet) string {
	switch status := d.Status; {
	case status.ObservedGeneration < d.Generation:
		return "has not yet been seen by its controller"
	case status.DesiredNumberScheduled == 0:
		return "matches no node"
	case status.UpdatedNumberScheduled < status.DesiredNumberScheduled:
		return fmt.Sprintf("has replaced its pod on %d of %d nodes", status.UpdatedNumberScheduled, status.DesiredNumberScheduled)
	case status.NumberAvailable < status.DesiredNumberScheduled:
		return fmt.Sprintf("has a ready pod on %d of %d nodes", status.NumberAvailable, status.DesiredNumberScheduled)
	}
	return ""
}
