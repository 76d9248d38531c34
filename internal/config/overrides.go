package config

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// OtherBuiltIns is the key of the override for every built-in guardrail that has no override of its own.
const OtherBuiltIns = "*"

// spellOutOverrides replaces OtherBuiltIns with the guardrails that it stands for, so that nothing else need know of it.
func (f *File) spellOutOverrides(definitions []definition) (errs field.ErrorList) {
	onlySwitches := func(at *field.Path, o Override) {
		if o.Enabled == nil || !reflect.DeepEqual(o, Override{Switch: Switch{Enabled: o.Enabled}}) {
			errs = append(errs, field.Forbidden(at.Key(OtherBuiltIns), "takes enabled, and nothing else"))
		}
	}
	var others []string
	for _, d := range definitions {
		if _, hasOwn := f.Overrides[d.Name]; d.builtIn && !hasOwn {
			others = append(others, d.Name)
		}
	}
	if override, found := f.Overrides[OtherBuiltIns]; found {
		onlySwitches(field.NewPath("overrides"), override)
		f.Overrides = spelledOut(f.Overrides, others)
	}
	f.Rings = slices.Clone(f.Rings)
	for i, ring := range f.Rings {
		if change, found := ring.Overrides[OtherBuiltIns]; found {
			onlySwitches(field.NewPath("rings").Index(i).Child("overrides"), Override{Switch: change})
			f.Rings[i].Overrides = spelledOut(ring.Overrides, others)
		}
	}
	return errs
}

func spelledOut[T Override | Switch](overrides map[string]T, others []string) map[string]T {
	all := map[string]T{}
	for _, name := range others {
		all[name] = overrides[OtherBuiltIns]
	}
	maps.Copy(all, overrides)
	delete(all, OtherBuiltIns)
	return all
}
