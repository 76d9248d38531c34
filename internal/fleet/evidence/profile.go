package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Profile is the guardrails that the hub gives some clusters, before any exception.
type Profile struct {
	// Policies is false if only webhooks enforce them.
	Policies   bool                      `json:"policies"`
	Guardrails map[string]guardrail.Mode `json:"guardrails"`

	// about is nil until one of the clusters has been audited.
	about map[string]About
}

// About is what a reader needs to know of a guardrail.
type About struct {
	Description string `json:"description,omitempty"`
	// Messages are those of its checks. They tell a customer what to do.
	Messages []string `json:"messages,omitempty"`
	Mutates  bool     `json:"mutates,omitempty"`
}

// grouper works a Profile out once for each class.
type grouper map[string]*Profile

func (known grouper) of(m member) *Profile {
	if known[m.class] == nil {
		p := &Profile{Guardrails: map[string]guardrail.Mode{}}
		for name, enforced := range m.Sets.Guardrails() {
			p.Guardrails[name], p.Policies = enforced.Mode, p.Policies || enforced.Form != predict.Webhook
		}
		known[m.class] = p
	}
	return known[m.class]
}

func (p *Profile) learn(delivered []*engine.Program) {
	if p.about == nil {
		p.about = map[string]About{}
		for _, g := range delivered {
			p.about[g.Name] = aboutOf(g.Guardrail)
		}
	}
}

func aboutOf(g guardrail.Guardrail) About {
	about := About{Description: g.Description, Mutates: g.Mutates()}
	for _, check := range g.Checks {
		if !slices.Contains(about.Messages, check.Message) {
			about.Messages = append(about.Messages, check.Message)
		}
	}
	return about
}

// describe lists each distinct Profile once, and their guardrails. The hub has no descriptions of a fleet's own
// guardrails, so what it lacks comes from local.
func (r *Report) describe(local *config.Fleet) {
	r.Guardrails = map[string]About{}
	places, alike := map[*Profile]int{}, map[string]int{}
	for _, c := range r.Clusters {
		if _, known := places[c.group]; !known {
			identity := fmt.Sprint(c.group.Policies, c.group.Guardrails)
			if _, known := alike[identity]; !known {
				alike[identity], r.Profiles = len(r.Profiles), append(r.Profiles, c.group)
			}
			places[c.group] = alike[identity]
			for name := range c.group.Guardrails {
				if len(r.Guardrails[name].Messages) == 0 {
					r.Guardrails[name] = c.group.about[name]
				}
			}
		}
		c.Profile = new(places[c.group])
	}
	for name, about := range r.Guardrails {
		var known About
		if g, err := local.Guardrail(name); err == nil {
			known = aboutOf(g.Guardrail)
		} else if name == config.ProtectionName {
			known = aboutOf(local.Protection().Guardrail)
		}
		if len(about.Messages) == 0 {
			about.Messages, about.Mutates = known.Messages, about.Mutates || known.Mutates
		}
		about.Description = cmp.Or(about.Description, known.Description)
		r.Guardrails[name] = about
	}
}

// scopeOf is a choice of clusters as flags.
func scopeOf(choice inventory.Choice) string {
	var flags []string
	if len(choice.Names) > 0 {
		flags = append(flags, "--cluster "+strings.Join(choice.Names, ","))
	}
	if choice.Selector != "" {
		flags = append(flags, "--selector "+choice.Selector)
	}
	return strings.Join(flags, " ")
}
