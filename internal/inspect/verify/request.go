package verify

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	jsonpatch "github.com/evanphx/json-patch/v5"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// liveRequest is an example as it is sent to a cluster. Its old object is the one that the cluster has stored.
type liveRequest struct {
	offline.Change
	// body is the object of a create, the merge patch of an update, and nil for a delete.
	body []byte
}

func (r *liveRequest) resource() schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: r.Resource.Group, Version: r.Resource.Version, Resource: r.Resource.Resource}
}

// prepare adapts an example to the cluster. Its error says why the example cannot run there.
func prepare(ctx context.Context, client *kube.Inspector, apis *servedAPIs, scenario *offline.Scenario) (*liveRequest, error) {
	r := &liveRequest{Change: scenario.Change}
	served, err := r.served(ctx, client, apis)
	if err != nil {
		return nil, err
	}
	namespace, name := r.Subject().GetNamespace(), r.Subject().GetName()
	if served.Namespaced != (namespace != "") {
		return nil, fmt.Errorf("the example's namespace, %q, does not suit the scope of %s", namespace, r.Resource)
	}
	if namespace != "" {
		if _, err := client.NamespaceLabels(ctx, namespace); err != nil {
			return nil, err
		}
	}
	if r.Operation() == guardrail.Create {
		r.body, err = r.Object.MarshalJSON()
		return r, err
	}
	if name == "" {
		return nil, errors.New("the example's object has no name")
	}
	stored := &unstructured.Unstructured{}
	if err := client.Get(ctx, r.resource(), namespace, name, stored); err != nil {
		return nil, err
	}
	if r.Operation() == guardrail.Update {
		if r.body, err = mergePatch(scenario); err != nil {
			return nil, err
		}
		if r.Object, err = merged(stored, r.body); err != nil {
			return nil, err
		}
	}
	r.OldObject = stored
	return r, nil
}

var apiServices = schema.GroupVersionResource{Group: "apiregistration.k8s.io", Version: "v1", Resource: "apiservices"}

// servedAPIs remembers what the cluster serves, so that it is asked once for all examples.
type servedAPIs struct{ byVersion sync.Map }

type servedAPI struct {
	resources  []metav1.APIResource
	aggregated bool
}

func (a *servedAPIs) of(ctx context.Context, client *kube.Inspector, version schema.GroupVersion) (servedAPI, error) {
	read, _ := a.byVersion.LoadOrStore(version, sync.OnceValues(func() (servedAPI, error) {
		resources, err := client.Resources(ctx, version)
		if apierrors.IsNotFound(err) {
			return servedAPI{}, nil
		} else if err != nil {
			return servedAPI{}, err
		}
		var apiService struct{ Spec struct{ Service *struct{} } }
		err = client.Get(ctx, apiServices, "", version.Version+"."+version.Group, &apiService)
		return servedAPI{resources, apiService.Spec.Service != nil}, err
	}))
	return read.(func() (servedAPI, error))()
}

// honourDryRuns are resources of OpenShift's aggregated API groups that are stored as Kubernetes' own are. The first
// three are CRDs. Others ignore a dry run: a request for a project creates it.
var honourDryRuns = slices.Concat(
	guardrail.Resources("security.openshift.io", "securitycontextconstraints/*"),
	guardrail.Resources("quota.openshift.io", "clusterresourcequotas/*"),
	guardrail.Resources("authorization.openshift.io", "rolebindingrestrictions"),
	guardrail.Resources("apps.openshift.io", "deploymentconfigs"),
	guardrail.Resources("build.openshift.io", "buildconfigs", "builds"),
	guardrail.Resources("image.openshift.io", "imagestreams"),
	guardrail.Resources("route.openshift.io", "routes"),
	guardrail.Resources("template.openshift.io", "templates", "templateinstances"),
	guardrail.Resources("user.openshift.io", "users", "groups", "identities"),
)

// served finds the resource, if it is one that is certain to honour a dry run.
func (r *liveRequest) served(ctx context.Context, client *kube.Inspector, apis *servedAPIs) (*metav1.APIResource, error) {
	// Subresources such as exec and proxy take effect even in a dry run.
	if sub := r.Resource.Subresource; sub != "" && (sub != "status" || r.Operation() != guardrail.Update) {
		return nil, fmt.Errorf("%s is a subresource, and the only subresource request that verify sends is an update of status", r.Resource)
	}
	api, err := apis.of(ctx, client, r.resource().GroupVersion())
	i := slices.IndexFunc(api.resources, func(served metav1.APIResource) bool { return served.Name == r.Resource.Resource })
	switch {
	case err != nil:
		return nil, err
	case i < 0:
		return nil, fmt.Errorf("the cluster does not serve %s", r.Resource)
	case api.aggregated && !guardrail.AnyCovers(honourDryRuns, r.Resource):
		return nil, fmt.Errorf("an aggregated API server serves %s, and may not honour a dry run", r.Resource)
	}
	return &api.resources[i], nil
}

func mergePatch(scenario *offline.Scenario) ([]byte, error) {
	if scenario.Patch != "" {
		return yaml.YAMLToJSON([]byte(scenario.Patch))
	}
	before, beforeErr := scenario.Change.OldObject.MarshalJSON()
	after, afterErr := scenario.Change.Object.MarshalJSON()
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	return jsonpatch.CreateMergePatch(before, after)
}

func merged(object *unstructured.Unstructured, patch []byte) (*unstructured.Unstructured, error) {
	text, err := object.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if text, err = jsonpatch.MergePatch(text, patch); err != nil {
		return nil, err
	}
	result := &unstructured.Unstructured{}
	return result, result.UnmarshalJSON(text)
}

// answer is what the API server said.
type answer struct {
	err      error
	warnings []string
	// object is what a create or an update would have stored.
	object *unstructured.Unstructured
}

var methods = map[guardrail.Operation]string{guardrail.Create: http.MethodPost, guardrail.Update: http.MethodPatch, guardrail.Delete: http.MethodDelete}

// send changes nothing, because the client makes every write a dry run.
func (r *liveRequest) send(ctx context.Context, client *kube.Inspector) answer {
	name, contentType := r.Subject().GetName(), string(types.MergePatchType)
	if r.Operation() == guardrail.Create {
		name, contentType = "", "application/json"
	}
	request := client.Request(methods[r.Operation()], r.resource(), r.Subject().GetNamespace(), name).
		SetHeader(authenticationv1.ImpersonateUserHeader, r.Caller.Username).
		SetHeader(authenticationv1.ImpersonateGroupHeader, r.Caller.Groups...)
	if r.Resource.Subresource != "" {
		request.SubResource(r.Resource.Subresource)
	}
	if r.body != nil {
		request.SetHeader("Content-Type", contentType).Body(r.body)
	}
	result := request.Do(ctx)
	a := answer{err: result.Error()}
	for _, warning := range result.Warnings() {
		a.warnings = append(a.warnings, warning.Text)
	}
	if text, _ := result.Raw(); a.err == nil && r.body != nil {
		a.object = &unstructured.Unstructured{}
		a.err = a.object.UnmarshalJSON(text)
	}
	// Only storage, which comes after admission, notices that a name is taken.
	if apierrors.IsAlreadyExists(a.err) {
		a.err = nil
	}
	return a
}
