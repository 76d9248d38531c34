package hub

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
)

// Mark gives ClusterDeployments a label, or takes it off if the value is empty.
func (l *Lock) Mark(ctx context.Context, clusters []inventory.Cluster, key, text string) error {
	var value *string
	if text != "" {
		value = &text
	}
	for _, cluster := range clusters {
		if cluster.Labels.Has(key) == (text != "") && cluster.Labels[key] == text {
			continue
		}
		if err := l.Renew(ctx); err != nil {
			return err
		}
		if err := l.hub.Label(ctx, cluster, key, value); err != nil && !apierrors.IsNotFound(err) {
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
