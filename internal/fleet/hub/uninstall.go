package hub

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
)

// MarkUninstalled puts transition.UninstalledLabel on ClusterDeployments, or takes it off.
func (l *Lock) MarkUninstalled(ctx context.Context, clusters []inventory.Cluster, uninstalled bool) error {
	var value *string
	if uninstalled {
		value = new("true")
	}
	for _, cluster := range clusters {
		if cluster.Labels.Has(transition.UninstalledLabel) == uninstalled {
			continue
		}
		if err := l.Renew(ctx); err != nil {
			return err
		}
		if err := l.hub.Label(ctx, cluster, transition.UninstalledLabel, value); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}

// DeleteState removes the fleet's State, and with it the release to roll back to.
func (l *Lock) DeleteState(ctx context.Context) error {
	if err := l.Renew(ctx); err != nil {
		return err
	}
	err := l.hub.client.REST.Delete().AbsPath(l.place.configMaps(), l.place.name()).Do(ctx).Error()
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("cannot delete the ConfigMap %s/%s: %w", l.place.Namespace, l.place.name(), err)
	}
	return nil
}
