package transition_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

// webhooksFor lists the webhooks that some sets give a cluster, by configuration and name.
func webhooksFor(sets predict.Sets, cluster labels.Set) map[string]syncset.Webhook {
	webhooks := map[string]syncset.Webhook{}
	for ref, object := range sets.For(cluster).Wanted() {
		for _, w := range syncset.WebhooksOf(syncset.Resource{Raw: object.JSON}) {
			if !strings.HasSuffix(ref.Name, manifests.CountSuffix) {
				webhooks[ref.String()+" "+w.Name] = w
			}
		}
	}
	return webhooks
}

func judging(webhooks map[string]syncset.Webhook, judged string) (names []string) {
	for name, w := range webhooks {
		if slices.Contains(w.Guardrails(), judged) {
			names = append(names, name)
		}
	}
	return names
}

// assertNeverWaitsForACABundle takes it that a webhook has one if the cluster had that webhook before.
func assertNeverWaitsForACABundle(t *testing.T, before, after, last map[string]syncset.Webhook) {
	t.Helper()
	for name, w := range after {
		_, injected := before[name]
		assert.False(t, w.FailsClosed() && !injected, "%s fails closed from the start", name)
	}
	for _, w := range before {
		for _, judged := range w.Guardrails() {
			if len(judging(last, judged)) > 0 {
				assert.True(t, slices.ContainsFunc(judging(after, judged), func(name string) bool { _, injected := before[name]; return injected }),
					"%s goes from %v to %v", judged, judging(before, judged), judging(after, judged))
			}
		}
	}
}

// regrouped is a release whose guardrails are likely to share other webhooks than in the next such release.
func regrouped(t *testing.T, d fleettest.Dice) []syncset.Set {
	t.Helper()
	file := fleettest.Small()
	selector := func() *guardrail.Selector {
		return fleettest.Pick(d, nil, nil, guardrail.Where(guardrail.In("flag", "a")), guardrail.Where(guardrail.NotIn("tier", "a")))
	}
	for _, name := range []string{"own-a", "own-b", "own-c"} {
		own := fleettest.Own(name)
		own.Placement.Selector, own.Webhook.FailurePolicy = selector(), fleettest.Pick(d, "", "", registration.Fail)
		if !d.OneIn(5) {
			file.Guardrails = append(file.Guardrails, own)
			file.Rings[0].Overrides = map[string]config.Switch{name: {Enabled: new(!d.OneIn(4))}}
		}
	}
	file.Overrides[fleettest.Ungated] = config.Override{Placement: &guardrail.Placement{Selector: selector()}}
	return fleettest.Release(t, file, "1")
}

func TestNoGuardrailWaitsForACABundle(t *testing.T) {
	overlaps := 0
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d := fleettest.NewDice(seed)
			hub, next := regrouped(t, d), regrouped(t, d)
			rings, err := transition.Rings(next)
			require.NoError(t, err)
			for _, ring := range rings {
				step, err := transition.Step(hub, next, ring.Name)
				require.NoError(t, err)
				states := []predict.Sets{predict.Parse(hub), predict.Parse(step)}
				if overlap := transition.Overlap(hub, next, ring.Name); overlap != nil {
					assert.Empty(t, transition.Overlap(overlap, next, ring.Name), "a pipeline's second run goes the rest of the way")
					step, err = transition.Step(overlap, next, ring.Name)
					require.NoError(t, err)
					overlaps, states = overlaps+1, []predict.Sets{states[0], predict.Parse(overlap), predict.Parse(step)}
				}
				for range 20 {
					cluster := d.Labels()
					if len(states[0].For(cluster).Wanted()) == 0 {
						continue // A first install has nothing to wait beside.
					}
					for i, state := range states[1:] {
						require.Empty(t, state.For(cluster).Conflicts())
						if !ring.Has(cluster) {
							assert.Equal(t, webhooksFor(states[0], cluster), webhooksFor(state, cluster), "another ring's turn changes %v", cluster)
						}
						assertNeverWaitsForACABundle(t, webhooksFor(states[i], cluster), webhooksFor(state, cluster), webhooksFor(states[len(states)-1], cluster))
					}
				}
				hub = step
			}
			ended := syncset.IndexByName(hub)
			for _, set := range syncset.Labelled(next, syncset.RoleLabel, syncset.Apply) {
				assert.True(t, syncset.SameSpec(set, ended[set.Name]), "the pipeline ends with another %s", set.Name)
			}
		})
	}
	assert.Greater(t, overlaps, 10)
}

func TestARollbackToAnUnfinishedReleaseWaitsForItsCABundlesToo(t *testing.T) {
	checked := 0
	for seed := range uint64(15) {
		d := fleettest.NewDice(seed)
		previous, err := transition.Step(regrouped(t, d), regrouped(t, d), transition.AllRings)
		require.NoError(t, err)
		if !transition.Supersedes(previous) {
			continue
		}
		checked++
		hub := regrouped(t, d)
		first := transition.Overlap(hub, previous, transition.AllRings)
		if first == nil {
			first = previous
		}
		before, after, last := predict.Parse(hub), predict.Parse(first), predict.Parse(previous)
		for range 20 {
			if cluster := d.Labels(); len(before.For(cluster).Wanted()) > 0 {
				require.Empty(t, after.For(cluster).Conflicts())
				assertNeverWaitsForACABundle(t, webhooksFor(before, cluster), webhooksFor(after, cluster), webhooksFor(last, cluster))
			}
		}
	}
	assert.Greater(t, checked, 2)
}

func TestAGuardrailThatHandsOverSomeOfItsRequestsKeepsThemAtFirst(t *testing.T) {
	release := func(namespaces ...string) []syncset.Set {
		file, own := fleettest.Small(), fleettest.Own("own-a")
		own.Match.Operations, own.Match.Namespaces = guardrail.On(guardrail.Create, guardrail.Delete), namespaces
		file.Guardrails = append(file.Guardrails, own)
		return fleettest.Release(t, file, "1")
	}
	const everywhere = "ValidatingWebhookConfiguration sre-all.own all.own.managed.openshift.io"
	creates := func(sets []syncset.Set) bool {
		return slices.ContainsFunc(webhooksFor(predict.Parse(sets), fleettest.Labels())[everywhere].Rules, func(rule registration.RuleWithOperations) bool {
			return slices.Contains(rule.Operations, registration.Create)
		})
	}
	require.False(t, creates(release("shop")), "a webhook with a selector takes those")
	overlap := transition.Overlap(release(), release("shop"), transition.AllRings)
	assert.True(t, creates(overlap))
	assert.Equal(t, []string{"own-a"}, webhooksFor(predict.Parse(overlap), fleettest.Labels())[everywhere].Guardrails())
}
