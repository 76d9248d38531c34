package hostedsim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/jsonpath"
	"sigs.k8s.io/yaml"
)

// Record is a JSON object.
type Record = map[string]any

// Phase is one of a rendered package's. Those with a class are for the guest.
type Phase struct {
	Name, Class string
	Objects     []*unstructured.Unstructured `json:"-"`
}

// execute runs a Go template with those functions of package-operator's that guardbee may use.
func execute(text string, data Record) ([]byte, error) {
	functions := template.FuncMap{}
	for _, name := range strings.Fields("b64enc default dict dig fail get hasKey regexFind semverCompare ternary toJson toString") {
		functions[name] = sprig.FuncMap()[name]
	}
	parsed, err := template.New("").Option("missingkey=error").Funcs(functions).Parse(text)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, data)
	return out.Bytes(), err
}

// Render reads a package's folder as package-operator does, and holds it to package-operator's rules.
func Render(folder, namespace string, config, environment Record) ([]Phase, error) {
	var manifest struct {
		Spec struct {
			Phases []Phase
			Config struct {
				OpenAPIV3Schema apiextensionsv1.JSONSchemaProps
			}
		}
	}
	text, err := os.ReadFile(filepath.Join(folder, "manifest.yaml"))
	entries, listing := os.ReadDir(folder)
	if err := errors.Join(err, listing, yaml.Unmarshal(text, &manifest)); err != nil {
		return nil, err
	}
	schema, phases, seen := manifest.Spec.Config.OpenAPIV3Schema, manifest.Spec.Phases, map[string]bool{}
	for _, key := range schema.Required {
		if config[key] == nil {
			return nil, fmt.Errorf("the config lacks %s", key)
		}
	}
	for key := range config {
		if _, known := schema.Properties[key]; !known {
			return nil, fmt.Errorf("the manifest lacks the config key %s", key)
		}
	}
	data := Record{"config": config, "environment": environment, "package": Record{"metadata": Record{"namespace": namespace}}}
	for _, entry := range entries {
		name, isTemplate := strings.CutSuffix(entry.Name(), ".gotmpl")
		if text, err = os.ReadFile(filepath.Join(folder, entry.Name())); err == nil && isTemplate {
			text, err = execute(string(text), data)
		}
		if err != nil {
			return nil, err
		}
		if filepath.Ext(name) != ".yaml" || name == "manifest.yaml" {
			continue
		}
		for _, document := range regexp.MustCompile(`(?m)^---$`).Split(strings.Trim(string(text), "-\n"), -1) {
			object := &unstructured.Unstructured{}
			if err := yaml.UnmarshalStrict([]byte(strings.TrimSpace(document)), &object.Object); err != nil {
				return nil, err
			} else if object.Object == nil {
				continue
			}
			identity := object.GetKind() + " " + object.GetName()
			i := slices.IndexFunc(phases, func(p Phase) bool { return p.Name == object.GetAnnotations()["package-operator.run/phase"] })
			if i < 0 || seen[identity] || object.GetNamespace() != "" {
				return nil, fmt.Errorf("%s has no declared phase, is there twice, or has a namespace", identity)
			}
			if phases[i].Class == "" {
				object.SetNamespace(namespace)
			}
			phases[i].Objects, seen[identity] = append(phases[i].Objects, object), true
		}
	}
	return phases, nil
}

// ErrNoSource is the error of an ObjectTemplate that lacks a source which is not optional. Its object stays as it is.
var ErrNoSource = errors.New("a source is missing")

// Expand makes an ObjectTemplate's object. The function source gives nil for an object that is not there.
func Expand(objectTemplate *unstructured.Unstructured, environment Record, source func(apiVersion, kind, name string) Record) (*unstructured.Unstructured, error) {
	var parsed struct {
		Spec struct {
			Template string
			Sources  []struct {
				APIVersion, Kind, Name string
				Optional               bool
				Items                  []struct{ Key, Destination string }
			}
		}
	}
	text, err := objectTemplate.MarshalJSON()
	if err := errors.Join(err, json.Unmarshal(text, &parsed)); err != nil {
		return nil, err
	}
	values := Record{}
	for _, from := range parsed.Spec.Sources {
		object := source(from.APIVersion, from.Kind, from.Name)
		if object == nil && !from.Optional {
			return nil, ErrNoSource
		}
		for i := 0; object != nil && i < len(from.Items); i++ {
			item, path := from.Items[i], jsonpath.New("")
			path.EnableJSONOutput(true)
			var found bytes.Buffer
			var matches []any
			if err := errors.Join(path.Parse("{"+item.Key+"}"), path.Execute(&found, object), json.Unmarshal(found.Bytes(), &matches)); err != nil {
				return nil, err
			}
			if values[item.Destination[1:]] = matches; len(matches) == 1 {
				values[item.Destination[1:]] = matches[0]
			}
		}
	}
	made := &unstructured.Unstructured{}
	if text, err = execute(parsed.Spec.Template, Record{"config": values, "environment": environment}); err == nil {
		err = yaml.Unmarshal(text, made)
	}
	made.SetNamespace(objectTemplate.GetNamespace())
	return made, err
}
