package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

const (
	maxAge = `object.spec.logStore.?retentionPolicy[?log].?maxAge.orValue('')`
	// secondsPer has the units that an age may end in.
	secondsPer = `{'y': 31536000, 'M': 2678400, 'w': 604800, 'd': 86400, 'h': 3600, 'H': 3600, 'm': 60, 's': 1}`
)

func init() {
	register(guardrail.Guardrail{
		Name:        "clusterlogging-validation",
		Description: "A log store must keep application logs for 1 hour to 7 days, and infra and audit logs for 1 hour.",
		Placement:   guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Classic}, MinVersion: "4.4", MaxVersion: "4.6"},
		Webhook:     guardrail.Webhook{TimeoutSeconds: 1},
		Match: matching(guardrail.On(guardrail.Create, guardrail.Update),
			[]guardrail.Rule{{APIGroups: []string{"logging.openshift.io"}, APIVersions: []string{"v1"}, Resources: []string{"clusterloggings"}}}),
		Checks: []guardrail.Check{{
			Offenders: `object.?spec.?logStore.orValue(dyn(null)) == null ? [] : ['application', 'infra', 'audit'].map(log,
				` + maxAge + ` != '1h' && ![` + maxAge + `].all(age, type(age) == string && age.matches('^0*[0-9]{1,9}[yMwdhHms]$') &&
					[int(age.substring(0, size(age) - 1)) * ` + secondsPer + `[age.substring(size(age) - 1)]]
						.all(seconds, seconds >= 3600 && seconds <= (log == 'application' ? 7 * 86400 : 3600))),
				'the ' + log + ' retention ' + (type(` + maxAge + `) == string && ` + maxAge + ` != '' ? ` + maxAge + ` : '(not set)'))`,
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
