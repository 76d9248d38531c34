package kube

import (
	"context"
	"errors"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// List visits every object at a URL path, with one page in memory at a time, and returns the
// resourceVersion at which the listing began. Items of Kubernetes' own kinds lack their apiVersion and kind.
func List[Item any](ctx context.Context, c *Client, path string, visit func(*Item) error) (resourceVersion string, err error) {
	for token := ""; ; {
		page, err := Receive[struct {
			Metadata metav1.ListMeta
			Items    []Item
		}](ctx, c.REST.Get().AbsPath(path).Param("limit", strconv.Itoa(c.PageSize)).Param("continue", token))
		if fresh := tokenAfterExpiry(err); fresh != "" && fresh != token {
			token = fresh
			continue
		}
		for i := 0; err == nil && i < len(page.Items); i++ {
			err = visit(&page.Items[i])
		}
		if token == "" {
			resourceVersion = page.Metadata.ResourceVersion
		}
		if token = page.Metadata.Continue; err != nil || token == "" {
			return resourceVersion, err
		}
	}
}

// tokenAfterExpiry is the token that an API server offers when a listing has outlived its snapshot.
// It continues from the same key in a newer snapshot, so no object is visited twice.
func tokenAfterExpiry(err error) string {
	if status, found := errors.AsType[*apierrors.StatusError](err); found && apierrors.IsResourceExpired(err) {
		return status.ErrStatus.Continue
	}
	return ""
}
