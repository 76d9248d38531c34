package evidence

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/audit"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const maxExamples = 10

// withGuardrail keeps the clusters that an audit of one guardrail is about.
func (s *survey) withGuardrail(members []member) ([]member, error) {
	if s.Guardrail == "" {
		return members, nil
	}
	groups, all := grouper{}, len(members)
	members = slices.DeleteFunc(members, func(m member) bool {
		if m.IsStandIn() {
			return false
		}
		if !s.Preview {
			return groups.of(m).Guardrails[s.Guardrail] == ""
		}
		_, guardrails := s.previewed(m)
		return !slices.ContainsFunc(guardrails, func(g *config.Guardrail) bool { return g.Name == s.Guardrail })
	})
	switch {
	case len(members) == 0 && s.Preview:
		return nil, fmt.Errorf("the configuration would give no chosen cluster a guardrail %q", s.Guardrail)
	case len(members) == 0:
		return nil, fmt.Errorf("the hub gives no chosen cluster a guardrail %q; `guardbee fleet plan` lists those that it has, and --preview audits one of --config", s.Guardrail)
	case len(members) < all:
		s.note(fmt.Sprintf("Clusters of the fleet that do not get %s, and were not asked: %d.", s.Guardrail, all-len(members)))
	}
	return members, nil
}

func (s *survey) previewed(m member) (*config.Fleet, []*config.Guardrail) {
	ring := s.Local.RingOf(m.Synced().Labels)
	fleet := s.configurations.get("ring "+ring.Name, func() *config.Fleet { return s.Local.InRing(ring) })
	if m.Hosted != nil {
		return fleet, fleet.Placed(guardrail.Hosted, m.Labels)
	}
	return fleet, fleet.Placed(guardrail.Classic, m.Labels)
}

// audit returns an error only if the cluster could not be asked.
func (s *survey) audit(ctx context.Context, access *rest.Config, m member, d *delivery, c *Cluster) error {
	unwanted := func(name string) bool { return s.Guardrail != "" && name != s.Guardrail }
	general := func(text string) string { return status.GeneralizeWhole(text, m.Cluster.Cluster) }
	var gaps []Problem
	var guardrails []*config.Guardrail
	var warning []*engine.Program
	for _, g := range d.Guardrails {
		if unwanted(g.Name) {
			continue
		}
		if g.Mode != guardrail.Deny {
			warning = append(warning, g)
		}
		switch {
		case s.Preview:
		case d.unknown[g.Name]:
			gaps = append(gaps, Problem{Guardrail: g.Name, Detail: "this guardbee has no definition of it; use the release's own"})
		default:
			guardrails = append(guardrails, &config.Guardrail{Program: g})
			if d.OtherRelease[g.Name] {
				s.note("Some guardrails on the hub are from another release. Objects were audited by this guardbee's version of them.")
			}
		}
	}
	fleet := d.Fleet
	if s.Preview {
		fleet, guardrails = s.previewed(m)
		guardrails = slices.DeleteFunc(guardrails, func(g *config.Guardrail) bool { return unwanted(g.Name) })
	}

	found := map[string]Finding{}
	summary, err := audit.Run(ctx, access, fleet.Vocabulary, guardrails, func(object audit.Finding) error {
		f := found[object.Guardrail]
		if f.Mode = object.Mode; object.Unevaluated {
			f.Unevaluated++
		} else if f.Objects++; len(f.Examples) < maxExamples {
			f.Examples = append(f.Examples, object.Object.Kind+" "+path.Join(object.Object.Namespace, object.Object.Name))
		}
		found[object.Guardrail] = f
		return nil
	})
	if err != nil {
		return err
	}
	for _, gap := range summary.NotListed {
		gaps = append(gaps, Problem{Guardrail: gap.Guardrail, Detail: general("cannot list " + gap.Resource + ": " + gap.Reason)})
	}
	for i, warnings := range s.warningsOn(ctx, access, m, d, warning) {
		f := found[warning[i].Name]
		if f.Mode, f.Warnings = warning[i].Mode, &warnings; warnings.Missing != "" {
			warnings.Missing = general(warnings.Missing)
			gaps = append(gaps, Problem{Detail: "some warnings are not counted: " + warnings.Missing})
		}
		found[warning[i].Name] = f
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		f := found[name]
		if f.Guardrail = name; f.Unevaluated > 0 {
			gaps = append(gaps, Problem{Guardrail: name, Detail: "some objects could not be evaluated; `guardbee audit` on the cluster names them"})
		}
		c.Findings = append(c.Findings, f)
	}
	if len(gaps) > 0 {
		c.setAudit(Incomplete, gaps...)
	} else {
		c.setAudit(Audited)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	c.group.learn(d.Guardrails)
	for _, gap := range summary.NotAuditable {
		s.notAuditable[gap.Guardrail] = gap.Reason
	}
	return nil
}
