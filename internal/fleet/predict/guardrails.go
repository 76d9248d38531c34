package predict

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// Objects are those of one cluster.
type Objects map[syncset.Ref]*Object

// Real leaves out the stubs.
func (o Objects) Real() Objects {
	kept := maps.Clone(o)
	maps.DeleteFunc(kept, func(_ syncset.Ref, object *Object) bool { return object.Inert })
	return kept
}

// Form is how a guardrail is enforced.
type Form string

// The forms.
const (
	Webhook          Form = "webhook"
	Policy           Form = "policy"
	WebhookAndPolicy Form = "webhook+policy"
)

// Enforced is a guardrail as one cluster has it.
type Enforced struct {
	Mode guardrail.Mode
	Form Form
	// content differs whenever one of its objects or its part of the server's configuration does.
	content digest
}

// setting is what the server's configuration says about a guardrail.
type setting struct {
	mode guardrail.Mode
	text string
}

var shippedModes = sync.OnceValue(func() map[string]guardrail.Mode {
	modes := map[string]guardrail.Mode{}
	for _, g := range webhooks.All() {
		modes[g.Name] = g.Mode
	}
	return modes
})

// Guardrails reads a cluster's guardrails off its real objects.
func (o Objects) Guardrails() map[string]Enforced {
	var settings map[string]setting
	for _, object := range o {
		if object.settings != nil {
			settings = object.settings
		}
	}
	all := map[string]Enforced{}
	for _, object := range o {
		name := object.Guardrail
		if name == "" {
			continue
		}
		enforced, known := all[name]
		if !known {
			enforced.Mode = cmp.Or(settings[name].mode, shippedModes()[name], guardrail.Deny)
			enforced.content = sha256.Sum256([]byte(settings[name].text))
		}
		enforced.Mode = cmp.Or(guardrail.Mode(strings.ToLower(object.action)), enforced.Mode)
		form := Policy
		if strings.HasSuffix(object.Kind, "WebhookConfiguration") {
			form = Webhook
		}
		if known && enforced.Form != form {
			form = WebhookAndPolicy
		}
		enforced.Form = form
		for i, b := range object.content {
			enforced.content[i] ^= b
		}
		all[name] = enforced
	}
	return all
}

func (o *Object) readGuardrail(resource runtime.RawExtension) {
	field := func(path string) string { return gjson.GetBytes(resource.Raw, path).Str }
	switch {
	case o.Group == registration.GroupName:
		if o.Guardrail = syncset.Label(resource, config.GuardrailLabel); o.Guardrail == "" {
			// managed-cluster-validating-webhooks has no label, and calls each webhook NAME.DOMAIN.
			name, _, _ := strings.Cut(field("webhooks.0.name"), ".")
			o.Guardrail = cmp.Or(name, o.Name)
		}
		if o.Kind == "ValidatingAdmissionPolicyBinding" {
			o.action = field("spec.validationActions.0")
		}
	case o.Kind == "ConfigMap":
		if text := field("data." + gjson.Escape(manifests.ConfigurationKey)); text != "" {
			o.settings = readSettings(text)
		}
	}
}

// readSettings is lenient, because the configuration may be from another version of guardbee.
func readSettings(text string) map[string]setting {
	converted, _ := yaml.YAMLToJSON([]byte(text)) // Text that does not parse has no settings.
	settings := map[string]setting{}
	add := func(name string, value gjson.Result) {
		old := settings[name]
		settings[name] = setting{cmp.Or(guardrail.Mode(value.Get("mode").Str), old.mode), old.text + value.Raw}
	}
	for _, own := range gjson.GetBytes(converted, "guardrails").Array() {
		add(own.Get("name").Str, own)
	}
	for name, override := range gjson.GetBytes(converted, "overrides").Map() {
		add(name, override)
	}
	return settings
}
