package platform

import (
	"slices"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The users as which OpenShift's API server writes a project's Namespace, whoever asked. The hosted one is no deputy,
// because Hive has the same name.
const (
	ProjectWriter       = guardrail.ServiceAccountPrefix + "openshift-apiserver:openshift-apiserver-sa"
	HostedProjectWriter = "system:admin"
)

// Detour is a resource that OpenShift's own API servers do not store as it comes.
type Detour struct {
	guardrail.Resource
	// Unjudged are the operations for which they call no validating admission.
	Unjudged []guardrail.Operation
	// Via, if set, is the resource as which a write is then judged.
	Via guardrail.Resource
}

// Detours were found by reading every storage of openshift/openshift-apiserver and openshift/oauth-apiserver.
var Detours = slices.Concat(
	detours("project.openshift.io", deletes, guardrail.Resource{Resource: "namespaces"}, "projects"),
	detours("project.openshift.io", nil, guardrail.Resource{Resource: "namespaces"}, "projectrequests"),
	legacyRBAC("roles"), legacyRBAC("rolebindings"), legacyRBAC("clusterroles"), legacyRBAC("clusterrolebindings"),
	detours("authorization.openshift.io", writes, guardrail.Resource{}, "subjectaccessreviews", "localsubjectaccessreviews",
		"resourceaccessreviews", "localresourceaccessreviews", "subjectrulesreviews", "selfsubjectrulesreviews"),
	detours("security.openshift.io", writes, guardrail.Resource{}, "podsecuritypolicyreviews", "podsecuritypolicysubjectreviews", "podsecuritypolicyselfsubjectreviews"),
	detours("template.openshift.io", writes, guardrail.Resource{}, "processedtemplates"),
	detours("image.openshift.io", deletes, guardrail.Resource{}, "imagestreamtags", "imagetags", "imagesignatures"),
	detours("apps.openshift.io", writes, guardrail.Resource{Resource: "replicationcontrollers"}, "deploymentconfigs/instantiate"),
	detours("user.openshift.io", writes, guardrail.Resource{Group: "user.openshift.io", Resource: "identities"}, "useridentitymappings"),
)

// TagWriters change an ImageStream's tags, with no request on the ImageStream.
var TagWriters = guardrail.Rule{APIGroups: []string{"image.openshift.io"}, Resources: []string{"imagestreamtags", "imagetags", "imagestreamimports"}}

var (
	deletes = guardrail.On(guardrail.Delete)
	writes  = guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete)
)

func legacyRBAC(resource string) []Detour {
	return detours("authorization.openshift.io", writes, guardrail.Resource{Group: "rbac.authorization.k8s.io", Resource: resource}, resource)
}

func detours(group string, unjudged []guardrail.Operation, via guardrail.Resource, resources ...string) (all []Detour) {
	for _, resource := range guardrail.Resources(group, resources...)[0].Each() {
		all = append(all, Detour{resource, unjudged, via})
	}
	return all
}
