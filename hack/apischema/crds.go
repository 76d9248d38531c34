package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/apischema"
)

// addCRDs adds OpenShift's CRDs. Where feature sets differ, it takes the default one.
func (d *data) addCRDs() error {
	root, err := folderOf(openShiftModule)
	if err != nil {
		return err
	}
	files, err := filepath.Glob(filepath.Join(root, "*", "*", "zz_generated.crd-manifests", "*.crd.yaml"))
	if err != nil {
		return err
	}
	chosen := map[schema.GroupVersionKind]*apischema.Kind{}
	for _, file := range files {
		kinds, err := readCRD(file)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		for _, kind := range kinds {
			name := schema.GroupVersionKind{Group: kind.Group, Version: kind.Version, Kind: kind.Kind}
			if earlier := chosen[name]; kind.Group != "example.openshift.io" && (earlier == nil || !kind.Optional) {
				chosen[name] = kind
			}
		}
	}
	for name, kind := range chosen {
		d.kinds[name] = kind
		d.name(kind.Type)
	}
	return nil
}

func readCRD(file string) ([]*apischema.Kind, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if text, err = yaml.YAMLToJSON(text); err != nil {
		return nil, err
	}
	var crd metav1.PartialObjectMetadata
	if err := json.UnmarshalCaseSensitivePreserveInts(text, &crd); err != nil {
		return nil, err
	}
	kinds, err := apischema.FromCRD(text)
	for _, kind := range kinds {
		featureSets := crd.Annotations["release.openshift.io/feature-set"]
		kind.Optional = featureSets != "" && !strings.Contains(featureSets, "Default")
	}
	return kinds, err
}

// name names each of a CRD's structs by its content, so that equal ones are stored once.
func (d *data) name(t *apischema.Type) {
	switch {
	case t.Items != nil:
		d.name(t.Items)
	case t.Values != nil:
		d.name(t.Values)
	case t.Name == "":
		for _, field := range t.Struct().Fields {
			d.name(field)
		}
		sum := sha256.Sum256([]byte(encode(t.Struct())))
		t.Name = fmt.Sprintf("crd.%x", sum[:5])
		d.structs[t.Name] = t.Struct()
	}
}
