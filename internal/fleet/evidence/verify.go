package evidence

import (
	"context"
	"errors"
	"slices"

	"k8s.io/client-go/rest"
	"k8s.io/utils/lru"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
)

// verify returns an error only if the cluster could not be asked.
func (s *survey) verify(ctx context.Context, access *rest.Config, m member, d *delivery, c *Cluster) error {
	report, doubt := verify.RunDelivered(ctx, access, d.Delivered)
	if doubt != nil && !errors.Is(doubt, verify.ErrInconclusive) {
		return doubt
	}
	for _, other := range d.OtherRelease {
		if other {
			s.note("Some guardrails on the hub are from another release than this guardbee. Their objects were compared in full, " +
				"but a probe of one counts only if it passes.")
			break
		}
	}
	if m.Sets.TakingOver() {
		s.note("Some clusters are in a takeover, and keep their old webhooks beside the new ones; `guardbee fleet adopt` ends it.")
	}
	general := func(text string) string { return status.Generalize(text, m.Cluster.Cluster) }
	var problems []Problem
	for _, finding := range report.Findings() {
		// The first failure of each form is the cause, and the probes after it are its effects.
		if !slices.ContainsFunc(problems, func(p Problem) bool { return p.Guardrail == finding.Guardrail && p.Form == finding.Form }) {
			problems = append(problems, Problem{Guardrail: finding.Guardrail, Form: finding.Form, Detail: general(finding.Detail)})
		}
	}
	for _, e := range report.Exceptions {
		if !e.Expired && !slices.ContainsFunc(s.exceptions, func(listed exception.Listed) bool { return listed.ID == e.ID && slices.Contains(listed.Clusters, c.ID) }) {
			problems = append(problems, Problem{Guardrail: general(e.Guardrail), Detail: general("it has the exception " + e.ID + ", which the hub does not give it")})
		}
	}
	// An old pod answers probes just as well as a new one.
	if len(problems) == 0 && doubt == nil {
		switch err := serving.Check(ctx, access, m.Sets); {
		case errors.Is(err, serving.ErrNotServing):
			doubt = err
		case err != nil && !errors.Is(err, serving.ErrNoNodes):
			return err
		}
	}
	switch {
	case len(problems) > 0:
		if m.State != status.Current {
			problems = append(problems, Problem{Detail: "its status in Hive is " + string(m.State) + "; see `guardbee fleet status`"})
		}
		c.setProtection(Unprotected, problems...)
	case doubt != nil:
		c.setProtection(Inconclusive, Problem{Detail: general(doubt.Error())})
	case m.Sets.FailsOpen():
		c.setProtection(Inconclusive, Problem{Detail: "webhooks that should fail closed fail open until its takeover ends; run `guardbee fleet adopt`"})
	default:
		c.setProtection(Protected)
	}
	return nil
}

// VerifyOne checks a cluster against its sets. The hub has no examples of a fleet's own guardrails, so those come from local.
func VerifyOne(ctx context.Context, access *rest.Config, sets predict.Sets, local *config.Fleet) (verify.Report, error) {
	s := &survey{Options: Options{Local: local}}
	s.configurations.cache = lru.New(1)
	d, err := s.deliveryOf(sets)
	if err != nil {
		return verify.Report{}, err
	}
	return verify.RunDelivered(ctx, access, d.Delivered)
}
