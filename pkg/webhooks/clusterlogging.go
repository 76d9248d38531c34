package webhooks

import (
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// An age is digits and one of y M w d h H m s. Each test sees one as AGE.
const (
	oneHour    = `AGE == '1h' || AGE.matches('^0*(1[hH]|60m|3600s)$')`
	hourToWeek = `AGE.matches('^0*(1w|[1-7]d)$') || AGE.matches('^0*[0-9]{1,6}[hHms]$') &&
		duration(AGE.lowerAscii()) >= duration('1h') && duration(AGE.lowerAscii()) <= duration('168h')`
)

// retention lists a log's maxAge if it is missing, unreadable or not allowed.
func retention(log, allowed string) guardrail.CEL {
	return guardrail.CEL(strings.ReplaceAll(`(type(AGE) != string || AGE == '' ? ['the `+log+` retention (not set)'] :
		`+allowed+` ? [] : ['the `+log+` retention ' + AGE])`, "AGE", "object.spec.logStore.?retentionPolicy.?"+log+".?maxAge.orValue('')"))
}

func init() {
	register(guardrail.Guardrail{
		Name:        "clusterlogging-validation",
		Description: "A log store must keep application logs for 1 hour to 7 days, and infra and audit logs for 1 hour.",
		Placement:   guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Classic}, MinVersion: "4.4", MaxVersion: "4.6"},
		Webhook:     guardrail.Webhook{TimeoutSeconds: 1},
		Match: matching(guardrail.On(guardrail.Create, guardrail.Update),
			[]guardrail.Rule{{APIGroups: []string{"logging.openshift.io"}, APIVersions: []string{"v1"}, Resources: []string{"clusterloggings"}}}),
		Checks: []guardrail.Check{{
			Offenders: "object.?spec.?logStore.orValue(dyn(null)) == null ? [] : " +
				retention("application", hourToWeek) + " + " + retention("infra", oneHour) + " + " + retention("audit", oneHour),
			Message: "longer retention fills the log store. In spec.logStore.retentionPolicy, set maxAge to 1h to 7d for application, and to 1h for infra and audit.",
		}},
		Examples: []guardrail.Example{{
			Name: "keep application logs for 30 days", Expect: guardrail.Refused,
			Object: `{apiVersion: logging.openshift.io/v1, kind: ClusterLogging, metadata: {name: instance, namespace: openshift-logging},
				spec: {logStore: {retentionPolicy: {application: {maxAge: 30d}, infra: {maxAge: 1h}, audit: {maxAge: 1h}}}}}`,
		}, {
			Name: "keep them for 7 days", Expect: guardrail.Admitted,
			Object: `{apiVersion: logging.openshift.io/v1, kind: ClusterLogging, metadata: {name: instance, namespace: openshift-logging},
				spec: {logStore: {retentionPolicy: {application: {maxAge: 7d}, infra: {maxAge: 1h}, audit: {maxAge: 1h}}}}}`,
		}},
	})
}
