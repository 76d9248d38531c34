package predict

import (
	"cmp"
	"encoding/json"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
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

// enforcement is what an object says about guardrails.
type enforcement struct {
	// guardrails are those that a webhook configuration, a policy or a binding enforces.
	guardrails []listing
	form       Form
	// settings are those of each guardrail, if the object is the server's configuration.
	settings map[string]setting
}

// listing is a guardrail as one object has it.
type listing struct {
	name    string
	mode    guardrail.Mode
	content digest
	// inferred is true for the objects of the first release and of managed-cluster-validating-webhooks, which have one
	// guardrail each and do not describe it. The server's configuration then has the rest.
	inferred bool
}

// ByGuardrail lists the sets that deliver each guardrail.
func (s Sets) ByGuardrail() map[string]Sets {
	holders := map[string]Sets{}
	for _, set := range s {
		for _, object := range set.Objects {
			for _, g := range object.guardrails {
				if !object.Inert && !set.keeps && !slices.Contains(holders[g.name], set) {
					holders[g.name] = append(holders[g.name], set)
				}
			}
		}
	}
	return holders
}

// setting is what the server's configuration says about a guardrail.
type setting struct {
	mode    guardrail.Mode
	content digest
}

// firstReleaseModes are the built-in guardrails that did not deny by default in the first release. Its webhook
// configurations do not record a mode, and this program's own defaults may be different.
var firstReleaseModes = map[string]guardrail.Mode{"pod-validation": guardrail.Warn}

// Guardrails reads a cluster's guardrails off its real objects.
func (o Objects) Guardrails() map[string]Enforced { return enforcedBy(slices.Collect(maps.Values(o))) }

// Guardrails are those that one cluster's sets give it.
func (s Sets) Guardrails() map[string]Enforced { return enforcedBy(s.wanted()) }

func enforcedBy(o []*Object) map[string]Enforced {
	var settings map[string]setting
	for _, object := range o {
		if object.settings != nil {
			settings = object.settings
		}
	}
	all := make(map[string]Enforced, len(o)/2)
	for _, object := range o {
		for _, listed := range object.guardrails {
			enforced, known := all[listed.name]
			if !known && listed.inferred {
				enforced.Mode, enforced.content = guardrail.Deny, settings[listed.name].content
				// managed-cluster-validating-webhooks has no configuration, and always denies.
				if settings != nil {
					enforced.Mode = cmp.Or(settings[listed.name].mode, firstReleaseModes[listed.name], guardrail.Deny)
				}
			}
			if !known {
				enforced.Form = object.form
			} else if enforced.Form != object.form {
				enforced.Form = WebhookAndPolicy
			}
			enforced.Mode = cmp.Or(listed.mode, enforced.Mode)
			enforced.content += listed.content
			all[listed.name] = enforced
		}
	}
	return all
}

func readEnforcement(o *Object) (e enforcement) {
	if o.Kind == "ConfigMap" {
		if text := decode[corev1.ConfigMap](o.JSON).Data["guardbee.yaml"]; text != "" {
			e.settings = readSettings(text)
		}
	}
	if o.Group != registration.GroupName {
		return e
	}
	if e.form = Policy; strings.HasSuffix(o.Kind, "WebhookConfiguration") {
		e.form = Webhook
	}
	fields := decode[struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Webhooks []struct {
			Name string `json:"name"`
		} `json:"webhooks"`
		Spec registration.ValidatingAdmissionPolicyBindingSpec `json:"spec"`
	}](o.JSON)
	if annotation, found := fields.Metadata.Annotations[manifests.GuardrailsAnnotation]; found {
		for _, g := range manifests.Listed(annotation) {
			e.guardrails = append(e.guardrails, listing{name: g.Name, mode: g.Mode, content: maphash.String(seed, g.Digest)})
		}
		return e
	}
	only := listing{name: o.Name, content: o.content, inferred: true}
	for _, webhook := range fields.Webhooks {
		// managed-cluster-validating-webhooks has no label, and calls each webhook NAME.DOMAIN.
		only.name, _, _ = strings.Cut(webhook.Name, ".")
	}
	if actions := fields.Spec.ValidationActions; len(actions) > 0 {
		only.mode = guardrail.Mode(strings.ToLower(string(actions[0])))
	}
	only.name = cmp.Or(fields.Metadata.Labels[config.GuardrailLabel], only.name)
	e.guardrails = []listing{only}
	return e
}

// readSettings is lenient, because the configuration may be from another version of guardbee.
func readSettings(text string) map[string]setting {
	converted, _ := yaml.YAMLToJSON([]byte(text)) // Text that does not parse has no settings.
	file := decode[struct {
		Guardrails []json.RawMessage          `json:"guardrails"`
		Overrides  map[string]json.RawMessage `json:"overrides"`
	}](converted)
	type entry struct {
		Name string         `json:"name"`
		Mode guardrail.Mode `json:"mode"`
	}
	settings := map[string]setting{}
	add := func(name string, value []byte) {
		old := settings[name]
		settings[name] = setting{cmp.Or(decode[entry](value).Mode, old.mode), old.content + maphash.Bytes(seed, value)}
	}
	for _, own := range file.Guardrails {
		add(decode[entry](own).Name, own)
	}
	for name, override := range file.Overrides {
		add(name, override)
	}
	return settings
}
