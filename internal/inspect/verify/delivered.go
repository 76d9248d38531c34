package verify

import (
	"context"

	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// Delivered is what a cluster should have, where that is known from objects that any release may have rendered.
type Delivered struct {
	// Fleet is the configuration that the cluster's server should have.
	Fleet *config.Fleet
	// Objects are the webhook configurations, policies and bindings. A binding comes after its policy.
	Objects     []manifests.Object
	Enforcement config.Enforcement
	// Guardrails are those that the objects enforce, apart from the policy that guards guardbee.
	Guardrails []*engine.Program
	// OtherRelease says of each guardrail, that policy included, whether its objects were made from another
	// definition than this program's.
	OtherRelease map[string]bool
}

// RunDelivered is Run for a cluster whose objects are given.
func RunDelivered(ctx context.Context, restConfig *rest.Config, d Delivered) (Report, error) {
	return run(ctx, restConfig, func(*installed) (expected []*expectation, notes []string, err error) {
		for _, g := range d.Guardrails {
			for _, phase := range g.Phases() {
				expected = append(expected, newExpectation(phase, d.Objects, d.Enforcement))
			}
		}
		if _, has := d.OtherRelease[config.ProtectionName]; has {
			expected = append(expected, protection(d.Fleet, d.Objects))
		}
		for _, e := range expected {
			e.otherRelease = d.OtherRelease[e.Name]
		}
		return expected, nil, nil
	})
}

// trusted drops the failures of probes whose right answer this program cannot know.
func (e *expectation) trusted(probes []Result) []Result {
	for i, result := range probes {
		if e.otherRelease && result.Status == Failed {
			probes[i].Status, probes[i].Detail = NotChecked, "the guardrail is from another release, which may explain this: "+result.Detail
		}
	}
	return probes
}
