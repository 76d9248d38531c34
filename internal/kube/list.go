package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-faster/jx"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const pageSize = 500

// Each visits the JSON of every object of a resource, one page in memory at a time. The text is
// good only during the visit. Items of Kubernetes' own kinds lack their apiVersion and kind.
func (c *Client) Each(ctx context.Context, resource schema.GroupVersionResource, visit func(object []byte) error) error {
	for token := ""; ; {
		request := c.Request(http.MethodGet, resource, "", "").Param("limit", strconv.Itoa(pageSize))
		if token != "" {
			request.Param("continue", token)
		}
		result := request.Do(ctx)
		page, _ := result.Raw()
		err := result.Error()
		if fresh := tokenAfterExpiry(err); fresh != "" && fresh != token {
			token = fresh
			continue
		}
		if err == nil {
			token, err = readPage(page, visit)
		}
		if err != nil || token == "" {
			return err
		}
	}
}

// tokenAfterExpiry is the token that an API server offers when a listing has outlived its snapshot.
// It goes on from the same key in a newer one, so no object is visited twice.
func tokenAfterExpiry(err error) string {
	if status, found := errors.AsType[*apierrors.StatusError](err); found && apierrors.IsResourceExpired(err) {
		return status.ErrStatus.Continue
	}
	return ""
}

func readPage(page []byte, visit func([]byte) error) (token string, err error) {
	var visitErr error
	err = jx.DecodeBytes(page).ObjBytes(func(d *jx.Decoder, key []byte) error {
		switch {
		case string(key) == "items" && d.Next() == jx.Array:
			return d.Arr(func(d *jx.Decoder) error {
				object, err := d.Raw()
				if err != nil {
					return err
				}
				visitErr = visit(object)
				return visitErr
			})
		case string(key) == "metadata":
			return d.ObjBytes(func(d *jx.Decoder, key []byte) (err error) {
				if string(key) != "continue" {
					return d.Skip()
				}
				token, err = d.Str()
				return err
			})
		}
		return d.Skip()
	})
	if err != nil && visitErr == nil {
		return "", fmt.Errorf("the server's list is malformed: %w", err)
	}
	return token, visitErr
}
