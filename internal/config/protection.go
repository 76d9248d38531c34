package config

import (
	_ "embed"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// ProtectionName is the name of the policy that guards guardbee itself.
const ProtectionName = "guardbee-protection"

// GuardrailLabel names the guardrail on each webhook configuration, policy and binding.
const GuardrailLabel = "guardbee.managed.openshift.io/guardrail"

//go:embed protection.yaml
var protection string

// Protection is the guardrail that guards guardbee itself. It exists only as a policy, because
// webhooks never see webhook configurations.
func (f *Fleet) Protection() *engine.Program {
	// The names are valid DNS labels, so they need no quoting.
	text := strings.NewReplacer("$namespace", f.Names.Namespace, "$server", f.Names.Server, "$secret", f.Names.Secret).Replace(protection)
	decoded, _, err := decodeAll[guardrail.Guardrail]("protection.yaml", []byte(text), header.ofGuardrail)
	if err != nil {
		panic(err) // The file is part of the program.
	}
	g := decoded[0]
	for _, callers := range f.Native.Maintainers {
		g.Exempt = append(g.Exempt, guardrail.Exemption{Callers: callers})
	}
	return engine.New(g, f.Vocabulary)
}

// WithProtection adds the policy that guards guardbee to a list of guardrails, for judging requests offline.
func (f *Fleet) WithProtection(guardrails []*Guardrail) []*Guardrail {
	return append(guardrails[:len(guardrails):len(guardrails)], &Guardrail{Program: f.Protection(), BuiltIn: true, Enabled: true})
}
