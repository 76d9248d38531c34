package verify

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/platform"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	// pastRBAC is a group that every authorizer admits. It may use any SCC.
	pastRBAC = "system:masters"
	// podCreator creates most of customers' pods. It may do so in any namespace, under a customer's SCC.
	podCreator = guardrail.ServiceAccountPrefix + "kube-system:replicaset-controller"
	// podBuilder runs customers' builds. OpenShift exempts it from Pod Security.
	podBuilder = guardrail.ServiceAccountPrefix + "openshift-infra:build-controller"
)

// attempts are the ways to bring an example before its guardrail, with the most like a customer's first. RBAC, SCCs
// and Pod Security all answer before guardrails do.
func (r *liveRequest) attempts() []*liveRequest {
	if r.Resource != platform.SCC.Resource || r.Operation() != guardrail.Create {
		return []*liveRequest{r.joining(pastRBAC)}
	}
	// Where there are no SCCs, nothing else makes a bare pod fit for Pod Security.
	filled := r.joining(pastRBAC)
	filled.Object = r.Object.DeepCopy()
	platform.FillPod(filled.Object.Object)
	filled.body, _ = filled.Object.MarshalJSON() // It was decoded from JSON.
	if r.Caller.Username != offline.Customer {
		return []*liveRequest{r, r.joining(pastRBAC), filled}
	}
	return []*liveRequest{r.by(podCreator), r.joining(pastRBAC), r.by(podBuilder).joining(pastRBAC), filled}
}

// joining is the same request from a caller who is in one more group.
func (r liveRequest) joining(group string) *liveRequest {
	r.Caller.Groups = append(slices.Clone(r.Caller.Groups), group)
	return &r
}

// by is the same request from another user, in the same groups.
func (r liveRequest) by(user string) *liveRequest {
	r.Caller = offline.Caller(user, r.Caller.Groups...)
	return &r
}
