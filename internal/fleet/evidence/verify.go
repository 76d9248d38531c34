package evidence

import (
	"context"
	"errors"
	"maps"
	"slices"

	"k8s.io/client-go/rest"
	"k8s.io/utils/lru"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	repairRemedy = "Run `guardbee fleet repair`."
	serverRemedy = "Check that the server's pods are ready, and that its certificate matches the webhooks' CA bundle; `guardbee verify` on the cluster shows every probe."
	probesRemedy = "Use the guardbee of the hub's release, and give `--config` with examples of your own guardrails. If that does not help, check the server's pods."
	statusRemedy = "`guardbee fleet status` says what Hive is waiting for, or why it fails."
	adoptRemedy  = "Run `guardbee fleet adopt`."
)

// remedies are for a cluster that could not be asked.
var remedies = map[State]string{
	Paused:       "Remove the annotation from its ClusterDeployment when the work on it is done.",
	Unreachable:  "Ask again when Hive reaches it, from a network that may, and with the right to read its admin kubeconfig.",
	Inconclusive: "Roll the release out again; `guardbee fleet status` says what is wrong with the hub's sets.",
}

// verify returns an error only if the cluster could not be asked.
func (s *survey) verify(ctx context.Context, v Visit, c *Cluster) error {
	var unrepaired error
	if s.Before != nil {
		unrepaired = s.Before(ctx, v)
	}
	changes, err := v.Drift(ctx)
	if err != nil {
		return errors.Join(unrepaired, err)
	}
	for i := 0; s.StopAtDrift && i < len(changes); i++ {
		c.Drift = append(c.Drift, changes[i].Summary())
	}
	changes = slices.DeleteFunc(changes, func(change drift.Change) bool { return change.Harmless })
	var report verify.Report
	var doubt error
	if len(changes) == 0 || !s.StopAtDrift {
		// What the comparison has found stands even if the probes cannot be finished.
		if report, doubt = v.Probe(ctx); doubt != nil && !errors.Is(doubt, verify.ErrInconclusive) && len(changes) == 0 {
			return doubt
		}
	}
	s.noteRelease(v)
	problems := s.problemsOf(v, report, changes)
	// An old pod answers probes just as well as a new one.
	if len(problems) == 0 && doubt == nil {
		switch err := v.awaitServer(ctx); {
		case errors.Is(err, serving.ErrNotServing):
			doubt = err
		case err != nil && !errors.Is(err, serving.ErrNoNodes):
			return err
		}
	}
	state := Unprotected
	switch {
	case len(problems) > 0 && v.State != status.Current && v.Hosted == nil:
		problems = slices.Insert(problems, 0, Problem{Detail: "its status in Hive is " + string(v.State), Remedy: statusRemedy})
	case len(problems) > 0:
	case errors.Is(doubt, verify.ErrInconclusive):
		state, problems = Inconclusive, []Problem{{Detail: v.general(doubt.Error()), Remedy: probesRemedy}}
	case doubt != nil:
		state, problems = Inconclusive, []Problem{{Detail: v.general(doubt.Error()), Remedy: serverRemedy}}
	case v.Sets.FailsOpen():
		state, problems = Inconclusive, []Problem{{Detail: "webhooks that should fail closed fail open until its takeover ends", Remedy: adoptRemedy}}
	case unrepaired != nil:
		state = Inconclusive
	case len(c.Relaxed) > 0:
		state = Relaxed
	default:
		state = Protected
	}
	if unrepaired != nil {
		problems = slices.Insert(problems, 0, Problem{Detail: "the repair stopped: " + v.general(unrepaired.Error())})
	}
	c.setProtection(state, problems...)
	return nil
}

func (v Visit) general(text string) string { return status.GeneralizeWhole(text, v.Cluster.Cluster) }

func (s *survey) noteRelease(v Visit) {
	if slices.Contains(slices.Collect(maps.Values(v.delivery.OtherRelease)), true) {
		s.note("Some guardrails on the hub are from another release than this guardbee. Their objects were compared in full, " +
			"but a probe of one counts only if it passes.")
	}
	if v.Sets.TakingOver() {
		s.note("Some clusters are in a takeover, and keep their old webhooks beside the new ones; `guardbee fleet adopt` ends it.")
	}
}

// problemsOf gives what the objects' differences mean for each guardrail, then those differences, and then the probes that failed.
func (s *survey) problemsOf(v Visit, report verify.Report, changes []drift.Change) []Problem {
	var coverage, objects, probes []Problem
	for _, finding := range report.Findings() {
		p := Problem{Guardrail: finding.Guardrail, Form: finding.Form, Detail: v.general(finding.Detail), Remedy: repairRemedy}
		switch same := func(other Problem) bool { return other.Guardrail == p.Guardrail && other.Form == p.Form }; {
		case slices.ContainsFunc(coverage, same) || slices.ContainsFunc(probes, same):
			// The first failure of each form is the cause, and the probes after it are its effects.
		case finding.Example == "":
			coverage = append(coverage, p)
		case len(changes) == 0:
			p.Remedy = serverRemedy
			fallthrough
		default:
			probes = append(probes, p)
		}
	}
	for _, e := range report.Exceptions {
		if !e.Expired && !v.isGivenAs(e) {
			coverage = append(coverage, Problem{Guardrail: v.general(e.Guardrail), Detail: v.general("it has the exception " + e.ID + ", which the hub does not give it"), Remedy: repairRemedy})
		}
	}
	for _, change := range changes {
		objects = append(objects, Problem{Object: v.general(change.Object), Detail: v.general(change.String()), Remedy: repairRemedy})
	}
	return slices.Concat(coverage, objects, probes)
}

// relax notes on each cluster the guardrails that an exception switches off or sets to warn.
func relax(clusters []*Cluster, exceptions []exception.Listed) {
	byID := map[string]*Cluster{}
	for _, c := range clusters {
		byID[c.ID] = c
	}
	for _, e := range exceptions {
		for _, id := range e.Clusters {
			c := byID[id]
			if c == nil || !e.Relaxes() {
				continue
			}
			if mode, has := c.group.Guardrails[e.Guardrail]; has && (e.Mode == config.Off || mode == guardrail.Deny) {
				c.Relaxed = append(c.Relaxed, Relaxation{e.Guardrail, e.Mode, e.ID})
			}
		}
	}
}

// VerifyOne checks a cluster against its sets. The hub has no examples of a fleet's own guardrails, so those come from local.
func VerifyOne(ctx context.Context, access *rest.Config, cluster status.Cluster, local *config.Fleet) (verify.Report, error) {
	s := &survey{Options: Options{Local: local}}
	s.configurations.cache = lru.New(1)
	d, err := s.deliveryOf(cluster, nil)
	if err != nil {
		return verify.Report{}, err
	}
	return verify.RunDelivered(ctx, access, d.on(cluster))
}
