// Package offline makes admission requests with no API server, from examples and manifests, and
// stands in for the cluster while they are judged.
package offline

import (
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Customer is the caller unless another is named.
const Customer = "customer"

// Caller is a user as impersonation would make it, with the groups that the API server adds.
func Caller(user string, groups ...string) authenticationv1.UserInfo {
	if user == "" {
		user = Customer
	}
	implied := []string{"system:authenticated"}
	if account, found := strings.CutPrefix(user, guardrail.ServiceAccountPrefix); found {
		namespace, _, _ := strings.Cut(account, ":")
		implied = []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace, "system:authenticated"}
	} else if user == "system:anonymous" {
		implied = []string{"system:unauthenticated"}
	}
	implied = slices.DeleteFunc(implied, func(group string) bool { return slices.Contains(groups, group) })
	return authenticationv1.UserInfo{Username: user, Groups: slices.Concat(groups, implied)}
}
