package evidence

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

var madeUpTime = time.Date(2030, 1, 28, 9, 0, 0, 0, time.UTC)

// madeUp is a varied fleet.
type madeUp struct {
	count int
	// suffix ends each text that a cluster or a user supplies.
	suffix  string
	choice  inventory.Choice
	earlier *Report
	unread  []hub.Unread
	// edit changes each cluster before the report is summed up.
	edit func(i int, c *Cluster)
}

func (m madeUp) profiles() (profiles []*Profile) {
	for i := range 12 {
		p := &Profile{Policies: i%6 < 3, Guardrails: map[string]guardrail.Mode{"needs-owner": guardrail.Warn},
			about: map[string]About{"needs-owner": {Description: "Each ConfigMap names the team that owns it." + m.suffix, Messages: []string{"Add the label owner." + m.suffix}}}}
		for _, builtIn := range webhooks.All() {
			if builtIn.Placement.Gate() == nil || i >= 6 {
				p.Guardrails[builtIn.Name] = builtIn.WithDefaults().Mode
			}
		}
		profiles = append(profiles, p)
	}
	return profiles
}

func (m madeUp) report(t testing.TB) *Report {
	random, profiles := rand.New(rand.NewPCG(1, 2)), m.profiles()
	listed := func(id, name, effect string, lasts time.Duration, reason string) exception.Listed {
		return exception.Listed{GrantedBy: "sre-on-call" + m.suffix, ExceptionSummary: config.ExceptionSummary{ID: id + m.suffix, Guardrail: name, Effect: effect,
			Until: madeUpTime.Add(lasts), Expired: lasts < 0, Reason: reason + m.suffix}}
	}
	ended := listed("07b1d4e3", "scc-validation", "exempts users: [backup]"+m.suffix, -time.Hour, "A restore.")
	off := listed("1f0c9a2e", "namespace-validation", "switched off", 4*time.Hour, "The migration relabels every namespace, and its operator has no service "+
		"account of its own to exempt. See https://tickets.example.com/browse/MIGRATION-20417?focusedCommentId=1234567890123456789012345678901234567890")
	var clusters []*Cluster
	var synced []status.Cluster
	for i := range m.count {
		kind := min(random.IntN(12), random.IntN(12), random.IntN(12))
		c := &Cluster{ID: fmt.Sprintf("uhc-production-%d/cluster-%d%s", i, i, m.suffix), Ring: []string{"rest", "early", "canary"}[kind%3],
			Organisation: fmt.Sprint("org-", i%317), Hive: status.Current, group: profiles[kind]}
		c.setProtection(Protected)
		c.setAudit(Audited)
		for _, name := range []string{"needs-owner", "pod-validation"} {
			c.Findings = append(c.Findings, Finding{Guardrail: name, Mode: guardrail.Warn, Warnings: &Warnings{Count: new(0), Since: madeUpTime.Add(-50 * time.Hour)}})
		}
		switch {
		case i%97 == 3:
			c.Findings = nil
			if i > 300 {
				c.Hive = status.Unreachable
			}
			why := Problem{Detail: map[bool]string{true: "hibernating", false: "timed out after 5m0s"}[i > 300], Remedy: remedies[Unreachable]}
			c.setProtection(Unreachable, why)
			c.setAudit(Unreachable, why)
		case i%401 == 5:
			c.setProtection(Unprotected, Problem{Guardrail: "scc-validation", Form: verify.Policy, Remedy: repairRemedy,
				Detail: "the binding sre-scc-validation is missing; lost: UPDATE/DELETE securitycontextconstraints" + m.suffix})
		case i%700 == 7:
			c.setProtection(Relaxed)
			c.Relaxed, off.Clusters = []Relaxation{{Guardrail: off.Guardrail, Mode: "off", Exception: off.ID}}, append(off.Clusters, c.ID)
		case i%9 == 0:
			c.Findings[0].Objects, c.Findings[0].Warnings.Count = 1+random.IntN(90), new(random.IntN(500))
			for n := range min(c.Findings[0].Objects, maxExamples) {
				c.Findings[0].Examples = append(c.Findings[0].Examples, fmt.Sprint("ConfigMap shop/settings-", n, m.suffix))
			}
		case i%250 == 2:
			c.Findings[1].Objects, c.Findings[1].Examples = 1, []string{"Pod openshift-operators/ingest-0"}
		case i%12 == 1 && c.Ring == "early":
			c.Hive = status.Pending
		}
		if m.edit != nil {
			m.edit(i, c)
		}
		clusters, synced = append(clusters, c), append(synced, status.Cluster{Cluster: inventory.Cluster{Name: c.ID}, Ring: c.Ring, State: c.Hive})
	}
	ended.Clusters = []string{clusters[0].ID}
	hive := status.Summarize(synced, "canary", "early", "rest")
	for i := range hive.Rings {
		hive.Rings[i].Release.Tags = []string{[]string{"5d6e7f8", "5d6e7f8", "1a2b3c4"}[i] + m.suffix}
	}
	hive.Rollout = status.Rollout{Unfinished: true, Target: "5d6e7f8" + m.suffix, Passed: []string{"canary"}}
	local, err := config.Load("")
	require.NoError(t, err)
	report := &Report{Fleet: "guardbee", Time: madeUpTime, Status: &hive, Unread: m.unread, Exceptions: []exception.Listed{ended, off}}
	(&survey{Options: Options{Verify: true, Audit: true, Rollout: true, Local: local, Choice: m.choice, Earlier: m.earlier}}).summarize(report, clusters)
	return report
}

// withYesterday compares the fleet with itself a day before, when a few clusters were otherwise.
func (m madeUp) withYesterday(t testing.TB) *Report {
	before := m
	before.edit = func(i int, c *Cluster) {
		switch i {
		case 5, 406:
			c.setProtection(Protected)
		case 11:
			c.setProtection(Inconclusive, Problem{Detail: "its pods are not ready"})
		}
	}
	m.earlier = before.report(t)
	m.earlier.Time = madeUpTime.AddDate(0, 0, -1)
	return m.report(t)
}
