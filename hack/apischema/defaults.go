package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

//go:embed samples.yaml
var samples []byte

// notLearned are the types and fields whose values apischema computes, or that a cluster chooses.
var notLearned = strings.Fields(`ObjectMeta LimitRangeItem CustomResourceDefinitionNames CustomResourceDefinitionStatus
	Container.imagePullPolicy Volume.emptyDir ContainerPort.hostPort ResourceRequirements.requests
	PodSpec.serviceAccount PodSpec.serviceAccountName PodSpec.tolerations PodStatus.qosClass
	JobSpec.selector ReplicationControllerSpec.selector NetworkPolicySpec.policyTypes Secret.data
	ServiceSpec.clusterIP ServiceSpec.clusterIPs ServiceSpec.healthCheckNodePort ServicePort.nodePort
	PersistentVolumeStatus.lastPhaseTransitionTime`)

// deciding are the fields on which another's default may depend.
var deciding = []string{"type", "kind", "sessionAffinity", "parallelism", "priorityClassName"}

type place struct{ owner, field string }

// observation is what an API server did about a field that a sample left out.
type observation struct {
	kind    string
	written map[string]any
	// value is nil if it did nothing.
	value any
}

func (d *data) learnDefaults(ctx context.Context, server client.Client) error {
	objects, err := controlplane.Decode(samples)
	if err != nil {
		return err
	}
	seen := map[place][]observation{}
	var errs []error
	for _, sample := range objects {
		answer := sample.DeepCopy()
		answer.SetNamespace("default")
		if err := server.Create(ctx, answer, client.DryRunAll, client.FieldValidation("Strict")); err != nil {
			errs = append(errs, fmt.Errorf("the sample %s %s: %w", sample.GetKind(), sample.GetName(), err))
			continue
		}
		d.observe(seen, sample.GetKind(), d.kinds[sample.GroupVersionKind()].Type, sample.Object, answer.Object)
	}
	for _, at := range slices.SortedFunc(maps.Keys(seen), func(a, b place) int { return cmp.Compare(a.field, b.field) }) {
		if !slices.ContainsFunc(seen[at], func(o observation) bool { return o.value != nil }) {
			continue
		}
		rule, found := explain(seen[at])
		if !found {
			errs = append(errs, fmt.Errorf("no rule explains the default of %s.%s: compute it in apischema, and add it to notLearned", at.owner, at.field))
		}
		rule.Field = at.field
		d.structs[at.owner].Defaults = append(d.structs[at.owner].Defaults, rule)
	}
	return errors.Join(errs...)
}

func (d *data) observe(seen map[place][]observation, kind string, t *apischema.Type, writtenValue, answerValue any) {
	if t.Items != nil {
		writtenItems, _ := writtenValue.([]any)
		answerItems, _ := answerValue.([]any)
		for i := range min(len(writtenItems), len(answerItems)) {
			d.observe(seen, kind, t.Items, writtenItems[i], answerItems[i])
		}
		return
	}
	written, _ := writtenValue.(map[string]any)
	answer, _ := answerValue.(map[string]any)
	fields, shortName := d.structs[t.Name], t.Name[strings.LastIndex(t.Name, ".")+1:]
	if fields == nil || answer == nil || slices.Contains(notLearned, shortName) {
		return
	}
	for name, fieldType := range fields.Fields {
		if slices.Contains(notLearned, shortName+"."+name) {
			continue
		}
		d.observe(seen, kind, fieldType, written[name], answer[name])
		if written[name] == nil {
			value := answer[name]
			if value != nil && d.structs[fieldType.Name] != nil {
				value = map[string]any{} // Its own type's defaults fill it.
			}
			if encode(value) == encode(fields.Zero[name]) {
				value = nil
			}
			seen[place{t.Name, name}] = append(seen[place{t.Name, name}], observation{kind, written, value})
		}
	}
}

// explain finds the simplest rule that gives every observation.
func explain(all []observation) (apischema.Default, bool) {
	var kinds []string
	for _, o := range all {
		if o.value != nil {
			kinds = append(kinds, o.kind)
		}
	}
	slices.Sort(kinds)
	for _, only := range [][]string{nil, slices.Compact(kinds)} {
		relevant := slices.DeleteFunc(slices.Clone(all), func(o observation) bool { return only != nil && !slices.Contains(only, o.kind) })
		for _, by := range append([]string{""}, deciding...) {
			if values, consistent := tabulate(relevant, by); consistent {
				return apischema.Default{Kinds: only, By: by, Values: values}, true
			}
		}
	}
	for _, other := range slices.Sorted(maps.Keys(all[0].written)) {
		if !slices.ContainsFunc(all, func(o observation) bool { return encode(o.value) != encode(o.written[other]) }) {
			return apischema.Default{Copy: other}, true
		}
	}
	return apischema.Default{}, false
}

// tabulate reports whether what was written in one field decides each value.
func tabulate(all []observation, by string) (map[string]any, bool) {
	values := map[string]any{}
	for _, o := range all {
		key := ""
		if o.written[by] != nil {
			key = fmt.Sprint(o.written[by])
		}
		if earlier, found := values[key]; found && encode(earlier) != encode(o.value) {
			return nil, false
		}
		values[key] = o.value
	}
	maps.DeleteFunc(values, func(_ string, value any) bool { return value == nil })
	return values, true
}
