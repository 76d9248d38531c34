package rollout

import (
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
)

// Allowances accept changes that are usually mistakes.
type Allowances struct {
	// Leaving are the IDs of the clusters that may leave the fleet, or AnyCluster.
	Leaving []string
	// EmptyRings are the rings that may have no cluster.
	EmptyRings []string
	// Gaps accepts the moments in which guardrails give wrong answers.
	Gaps bool
}

// AnyCluster allows made-up clusters to leave, where the real ones are not known.
const AnyCluster = "any"

// Objection says why a change should not be made, with what to do about it. It is empty if there is no reason.
// Every command that predicts or makes a change asks it.
func (a Allowances) Objection(diff predict.Diff) string {
	leaving, empty := status.Without(diff.Leaving, a.Leaving), status.Without(diff.EmptyRings, a.EmptyRings)
	switch {
	case len(diff.Mistakes) > 0:
		return diff.Mistakes[0]
	case !diff.Safe():
		return "the change is unsafe"
	case len(leaving) > 0 && !diff.Derived:
		return fmt.Sprintf("clusters would leave the fleet and lose every guardrail: %s; check clusterSelector, or name each of them "+
			"in --allow-leaving (-o json lists them under leaving)", predict.TallyOf(leaving...))
	case len(leaving) > 0 && !slices.Contains(a.Leaving, AnyCluster):
		return "some kinds of cluster would leave the fleet; check clusterSelector, or give --inventory to see whether any real cluster would, " +
			"or give --allow-leaving " + AnyCluster
	case len(empty) > 0:
		return status.EmptyRingAdvice(empty)
	case len(diff.Gaps) > 0 && !a.Gaps:
		return "the change has a gap, in which guardrails give wrong answers; take the way round it, or give --allow-gaps"
	}
	return ""
}

func (p Plan) refusal(allowed Allowances) string {
	if p.Diff.Safe() && len(p.Diff.Mistakes) == 0 && len(p.Steps) == 0 {
		return ""
	}
	// Whoever rolls back has something worse than a moment's gap.
	allowed.Gaps = allowed.Gaps || p.goesBack
	return allowed.Objection(p.Diff)
}
