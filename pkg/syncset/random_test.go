package syncset_test

import (
	"math/rand/v2"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 7))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

func (d dice) requirement() guardrail.Requirement {
	key := pick(d, "flag", "tier", fleettest.Ring, fleettest.Ingress)
	return pick(d, guardrail.In(key, "a"), guardrail.In(key, "a", "false"), guardrail.NotIn(key, "a"), guardrail.NotIn(key, "b", "false"),
		guardrail.Requirement{Key: key, Operator: metav1.LabelSelectorOpExists}, guardrail.Requirement{Key: key, Operator: metav1.LabelSelectorOpDoesNotExist})
}

func (d dice) selector() *guardrail.Selector {
	return pick(d, guardrail.Where(d.requirement()), guardrail.Where(d.requirement(), d.requirement()))
}

func (d dice) placement() guardrail.Placement {
	return pick(d, guardrail.Placement{}, guardrail.Placement{Selector: d.selector()}, guardrail.Placement{Selector: d.selector(), MinVersion: "4.18"},
		guardrail.Placement{MaxVersion: "4.17"}, guardrail.Placement{Clusters: []guardrail.Topology{guardrail.Hosted}})
}

func (d dice) toggle() config.Switch {
	return config.Switch{Enabled: pick(d, nil, nil, new(true), new(false)), Mode: pick(d, "", guardrail.Warn, guardrail.Audit)}
}

func (d dice) fleet(t *testing.T) *config.Fleet {
	t.Helper()
	file, names := fleettest.Small(), []string{fleettest.Ungated, fleettest.Gated}
	for _, name := range []string{"own-a", "own-b"} {
		if own := fleettest.Own(name); d.oneIn(2) {
			own.Placement, own.Exempt = d.placement(), pick(d, nil, []guardrail.Exemption{{Callers: guardrail.Callers{ClusterRoles: []string{"cluster-admin"}}}})
			file.Guardrails, names = append(file.Guardrails, own), append(names, name)
		}
	}
	for _, name := range names {
		file.Overrides[name] = config.Override{Switch: d.toggle(), Placement: pick(d, nil, new(d.placement()))}
	}
	file.ClusterSelector = pick(d, nil, nil, guardrail.Where(guardrail.In(fleettest.Managed, "true"), guardrail.NotIn("tier", "b")))
	file.Native = config.Native{Enabled: pick(d, nil, nil, new(false)), MinVersion: pick[guardrail.Version](d, "", "4.18"),
		OnlyWhere: pick(d, nil, guardrail.Where(guardrail.In("flag", "a")))}
	canary := config.Ring{Name: "canary", Selector: pick(d, guardrail.Where(guardrail.In(fleettest.Ring, "a")), d.selector()), Image: pick(d, "", "example.com/canary:1")}
	early, last := config.Ring{Name: "early", Selector: d.selector()}, config.Ring{Name: pick(d, "rest", "everyone")}
	file.Rings = pick(d, nil, []config.Ring{canary, last}, []config.Ring{canary, early, last}, []config.Ring{early, canary, last})
	for i := range file.Rings {
		file.Rings[i].Overrides = map[string]config.Switch{pick(d, names...): d.toggle()}
	}
	return fleettest.Load(t, file)
}

func (d dice) labels() labels.Set {
	set := labels.Set{}
	for _, key := range []string{fleettest.Managed, guardrail.VersionLabel, "flag", "tier", fleettest.Ring, fleettest.Ingress} {
		d.relabel(set, key)
	}
	return set
}

func (d dice) relabel(set labels.Set, key string) {
	switch key {
	case fleettest.Managed:
		set[key] = pick(d, "true", "true", "true", "true", "true", "false")
	case guardrail.VersionLabel:
		set[key] = pick(d, "", "4.16", "4.17", "4.18", "4.20")
	default:
		set[key] = pick(d, "", "a", "b", "false")
	}
	if set[key] == "" {
		delete(set, key)
	}
}
