package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// PutSet creates or replaces a set that is in no release. It takes no lock, so no rollout can hold it up.
func (h *Hub) PutSet(ctx context.Context, since Snapshot, set syncset.Set) error {
	var stored *syncset.Set
	if i := slices.IndexFunc(since.Sets, func(s syncset.Set) bool { return s.Name == set.Name }); i >= 0 {
		stored = &since.Sets[i]
	}
	if _, err := h.putSet(ctx, stored, set, since.observedGenerations()[set.Name]); err != nil {
		return fmt.Errorf("cannot write the set %s: %w", set.Name, err)
	}
	return nil
}

// DeleteSet deletes exactly this version of a set, without the lock.
func (h *Hub) DeleteSet(ctx context.Context, set syncset.Set) error {
	if err := h.removeSet(ctx, &set); err != nil {
		return fmt.Errorf("cannot delete the set %s: %w", set.Name, err)
	}
	return nil
}

// Label sets a label on a ClusterDeployment, or removes it if the value is nil.
func (h *Hub) Label(ctx context.Context, cluster inventory.Cluster, key string, value *string) error {
	defer h.deployments.Expire()
	patch, err := json.Marshal(map[string]map[string]map[string]*string{"metadata": {"labels": {key: value}}})
	if err == nil {
		err = h.client.REST.Patch(types.MergePatchType).AbsPath("/apis/hive.openshift.io/v1/namespaces", cluster.Namespace, "clusterdeployments", cluster.Name).
			Param("fieldManager", "guardbee").Body(patch).Do(ctx).Error()
	}
	if err != nil {
		return fmt.Errorf("cannot change the labels of %s: %w", cluster.ID(), err)
	}
	return nil
}

// User is the name under which the hub knows the caller.
func (h *Hub) User(ctx context.Context) (string, error) {
	review, err := put(ctx, h, "/apis/authentication.k8s.io/v1/selfsubjectreviews", &authenticationv1.SelfSubjectReview{})
	if err != nil {
		return "", err
	}
	return review.Status.UserInfo.Username, nil
}
