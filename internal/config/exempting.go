package config

import (
	"maps"
	"slices"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Exempting is the fleet as if its overrides gave one guardrail another exemption. Call it before InRing.
func (f *Fleet) Exempting(name string, exemption guardrail.Exemption) *Fleet {
	changed := *f
	changed.file.Overrides = map[string]Override{}
	maps.Copy(changed.file.Overrides, f.file.Overrides)
	override := changed.file.Overrides[name]
	override.Exempt = append(slices.Clone(override.Exempt), exemption)
	changed.file.Overrides[name] = override
	// A ring with an override, however empty, is resolved afresh.
	return changed.InRing(Ring{Overrides: map[string]Switch{name: {}}})
}
