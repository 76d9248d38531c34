package config

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Delivered is the configuration that a cluster's server gets: one document, holding only what
// decides verdicts there. So a change for other rings or for the hub leaves it as it is. It has every class,
// since an exception can name one at any time.
func (f *Fleet) Delivered() ([]byte, error) {
	file := File{APIVersion: APIVersion, Kind: Kind, Names: Names{Namespace: f.file.Names.Namespace}, TLS: f.TLS,
		Classes: f.file.Classes, ManagedNamespaces: f.file.ManagedNamespaces, Params: f.file.Params, Variables: f.file.Variables,
		Native: Native{Maintainers: f.Native.Maintainers}, Overrides: map[string]Override{}}
	for _, g := range f.Guardrails {
		override := f.file.Overrides[g.Name]
		override.Placement = nil
		switch {
		case !g.Enabled && !g.BuiltIn:
			continue
		case !g.Enabled:
			override = Override{Switch: Switch{Enabled: new(false)}}
		default:
			override.Enabled = nil
		}
		if !g.BuiltIn {
			own := g.definition.Guardrail
			own.Examples, own.Description, own.Placement = nil, "", guardrail.Placement{}
			file.Guardrails = append(file.Guardrails, own)
		}
		if override.Enabled != nil || override.Mode != "" || len(override.Params)+len(override.Exempt) > 0 {
			file.Overrides[g.Name] = override
		}
		if !g.BuiltIn || len(override.Exempt) > 0 {
			// The server renders no policy, so it need not hold the CEL to an old release.
			file.Native.Enabled = new(false)
		}
	}
	file.Schemas.Scales = slices.DeleteFunc(slices.Clone(f.file.Schemas.Scales), func(s guardrail.Scale) bool {
		return !slices.ContainsFunc(f.Active(), func(g *Guardrail) bool {
			return guardrail.AnyCovers(g.Match.Rules, guardrail.Resource{Group: s.APIGroup, Resource: s.Resource})
		})
	})
	return Marshal(file)
}

// OwnText yields, with a description of where it stands, the text that the fleet wrote and that
// reaches clusters.
func (f *Fleet) OwnText() iter.Seq2[string, string] {
	return func(yield func(subject, text string) bool) {
		for _, g := range f.Active() {
			if g.BuiltIn {
				continue
			}
			own := g.Definition()
			own.Examples, own.Description = nil, ""
			if !yield(fmt.Sprintf("%s: the guardrail %s", g.definition.source.file, g.Name), fmt.Sprint(own)) {
				return
			}
		}
		settings, _ := Marshal(File{Classes: f.file.Classes, Params: f.file.Params, Variables: f.file.Variables, Overrides: f.file.Overrides, Native: f.Native, Exceptions: f.Exceptions}) // It was decoded from YAML.
		yield("the configuration's classes, params, variables, overrides, maintainers or exceptions", string(settings))
	}
}

// Marshal writes a File or a guardrail as Load reads it.
func Marshal[T File | guardrail.Guardrail](value T) ([]byte, error) {
	flow, err := guardrail.FlowYAML(value)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(flow, &document); err != nil {
		return nil, err
	}
	layOut(&document)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = encoder.Encode(&document)
	return out.Bytes(), err
}

// blockText is text of several lines that a block scalar keeps exactly.
var blockText = regexp.MustCompile(`^[!-~][ -~]*\n[ -~\n]*$`)

// layOut turns flow style into block style, except for lists of scalars.
func layOut(node *yaml.Node) {
	switch {
	case node.Kind == yaml.SequenceNode && (len(node.Content) == 0 || node.Content[0].Kind == yaml.ScalarNode):
		return
	case node.Kind != yaml.ScalarNode:
		node.Style = 0
	case blockText.MatchString(node.Value):
		node.Style = yaml.LiteralStyle
	}
	for _, child := range node.Content {
		layOut(child)
	}
}
