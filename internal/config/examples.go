package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// readExampleFiles puts the objects of examples' files in place of their names.
func readExampleFiles(definitions []definition) error {
	var errs []error
	for i, d := range definitions {
		var examples []guardrail.Example
		for j, example := range d.Examples {
			read, problem := withObjects(example, filepath.Dir(d.source.file), d.at.Child("examples").Index(j))
			examples, errs = append(examples, read...), append(errs, d.source.explain(problem)...)
		}
		definitions[i].Examples = examples
	}
	return mistakes(errs)
}

// withObjects gives an example for each object of a file, if that file is all that the example has.
func withObjects(example guardrail.Example, folder string, at *field.Path) ([]guardrail.Example, field.ErrorList) {
	if path := example.ClusterFile; path != "" {
		objects, err := readExampleFile(folder, path)
		if err != nil {
			return nil, field.ErrorList{field.Invalid(at.Child("clusterFile"), path, err.Error())}
		}
		for _, object := range objects {
			example.Cluster, example.ClusterFile = append(slices.Clip(example.Cluster), object.manifest), ""
		}
	}
	submitted, stored := example.ObjectFile, example.OldObjectFile
	example.ObjectFile, example.OldObjectFile = "", ""
	alone := example.Object+example.OldObject == "" && (submitted == "" || stored == "")
	for _, side := range []struct {
		key, path string
		into      *guardrail.Manifest
	}{{"objectFile", submitted, &example.Object}, {"oldObjectFile", stored, &example.OldObject}} {
		if side.path == "" {
			continue
		}
		objects, err := readExampleFile(folder, side.path)
		if err == nil && len(objects) > 1 && !alone {
			err = fmt.Errorf("holds %d objects; with both a stored and a submitted object, a file must hold one", len(objects))
		}
		if err != nil {
			return nil, field.ErrorList{field.Invalid(at.Child(side.key), side.path, err.Error())}
		}
		if *side.into = objects[0].manifest; len(objects) == 1 {
			continue
		}
		var each []guardrail.Example
		name := example.Name
		for _, object := range objects {
			*side.into, example.Name = object.manifest, name+", "+object.title
			each = append(each, example)
		}
		return each, nil
	}
	return []guardrail.Example{example}, nil
}

type exampleObject struct {
	title    string
	manifest guardrail.Manifest
}

func readExampleFile(folder, path string) ([]exampleObject, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || path == input.Stdin {
		return nil, errors.New("is not a file")
	}
	var objects []exampleObject
	err := input.Each(path, nil, MaxFileBytes, func(found input.Object) error {
		var object unstructured.Unstructured
		if err := input.JSON.Unmarshal(found.JSON, &object.Object); err != nil {
			return err
		}
		// The items of a typed list have no kind of their own.
		object.SetAPIVersion(found.APIVersion)
		object.SetKind(found.Kind)
		text, err := guardrail.FlowYAML(object.Object)
		objects = append(objects, exampleObject{found.Kind + " " + object.GetName(), guardrail.Manifest(text)})
		return err
	})
	if err == nil && len(objects) == 0 {
		err = errors.New("holds no object")
	}
	return objects, err
}
