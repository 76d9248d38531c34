package fleettest

import (
	"math/rand/v2"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Dice makes random configurations and cluster labels from a seed.
type Dice struct{ *rand.Rand }

func NewDice(seed uint64) Dice { return Dice{rand.New(rand.NewPCG(seed, 7))} }

func (d Dice) OneIn(n int) bool { return d.IntN(n) == 0 }

func Pick[T any](d Dice, options ...T) T { return options[d.IntN(len(options))] }

func (d Dice) requirement() guardrail.Requirement {
	key := Pick(d, "flag", "tier", Ring, Ingress)
	return Pick(d, guardrail.In(key, "a"), guardrail.In(key, "a", "false"), guardrail.NotIn(key, "a"), guardrail.NotIn(key, "b", "false"),
		guardrail.Requirement{Key: key, Operator: metav1.LabelSelectorOpExists}, guardrail.Requirement{Key: key, Operator: metav1.LabelSelectorOpDoesNotExist})
}

func (d Dice) selector() *guardrail.Selector {
	return Pick(d, guardrail.Where(d.requirement()), guardrail.Where(d.requirement(), d.requirement()))
}

func (d Dice) placement() guardrail.Placement {
	return Pick(d, guardrail.Placement{}, guardrail.Placement{Selector: d.selector()}, guardrail.Placement{Selector: d.selector(), MinVersion: "4.18"},
		guardrail.Placement{MaxVersion: "4.17"}, guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Hosted}})
}

func (d Dice) toggle() config.Switch {
	return config.Switch{Enabled: Pick(d, nil, nil, new(true), new(false)), Mode: Pick(d, "", guardrail.Warn, guardrail.Audit)}
}

func (d Dice) Fleet(t *testing.T) *config.Fleet {
	t.Helper()
	file, names := Small(), []string{Ungated, Gated}
	for _, name := range []string{"own-a", "own-b"} {
		if own := Own(name); d.OneIn(2) {
			own.Placement, own.Exempt = d.placement(), Pick(d, nil, []guardrail.Exemption{{Callers: guardrail.Callers{ClusterRoles: []string{"cluster-admin"}}}})
			file.Guardrails, names = append(file.Guardrails, own), append(names, name)
		}
	}
	for _, name := range names {
		file.Overrides[name] = config.Override{Switch: d.toggle(), Placement: Pick(d, nil, new(d.placement()))}
	}
	file.ClusterSelector = Pick(d, nil, nil, guardrail.Where(guardrail.In(Managed, "true"), guardrail.NotIn("tier", "b")))
	file.Native = config.Native{Enabled: Pick(d, nil, nil, new(false)), MinVersion: Pick[guardrail.Version](d, "", "4.18"),
		OnlyWhere: Pick(d, nil, guardrail.Where(guardrail.In("flag", "a")))}
	canary := config.Ring{Name: "canary", Selector: Pick(d, guardrail.Where(guardrail.In(Ring, "a")), d.selector()), Image: Pick(d, "", "example.com/canary:1")}
	early, last := config.Ring{Name: "early", Selector: d.selector()}, config.Ring{Name: Pick(d, "rest", "everyone")}
	file.Rings = Pick(d, nil, []config.Ring{canary, last}, []config.Ring{canary, early, last}, []config.Ring{early, canary, last})
	for i := range file.Rings {
		file.Rings[i].Overrides = map[string]config.Switch{Pick(d, names...): d.toggle()}
	}
	return Load(t, file)
}

func (d Dice) Labels() labels.Set {
	set := labels.Set{}
	for _, key := range []string{Managed, guardrail.VersionLabel, "flag", "tier", Ring, Ingress} {
		d.Relabel(set, key)
	}
	return set
}

func (d Dice) Relabel(set labels.Set, key string) {
	switch key {
	case Managed:
		set[key] = Pick(d, "true", "true", "true", "true", "true", "false")
	case guardrail.VersionLabel:
		set[key] = Pick(d, "", "4.16", "4.17", "4.18", "4.20")
	default:
		set[key] = Pick(d, "", "a", "b", "false")
	}
	if set[key] == "" {
		delete(set, key)
	}
}
