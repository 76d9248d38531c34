package hivesim

import (
	"encoding/json"
	"fmt"
	"slices"

	templatev1 "github.com/openshift/api/template/v1"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/openshift/library-go/pkg/template/templateprocessing"
	"sigs.k8s.io/yaml"
)

// Process does what `oc process` does to a Template of SelectorSyncSets. An undeclared parameter, a
// missing required one, an unknown field and any other kind of object are errors.
func Process(templateYAML []byte, params map[string]string) ([]hivev1.SelectorSyncSet, error) {
	var template templatev1.Template
	if err := yaml.UnmarshalStrict(templateYAML, &template); err != nil {
		return nil, fmt.Errorf("reading the Template: %w", err)
	}
	if template.Kind != "Template" {
		return nil, fmt.Errorf("the kind is %q, not Template", template.Kind)
	}
	for name, value := range params {
		i := slices.IndexFunc(template.Parameters, func(p templatev1.Parameter) bool { return p.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("the Template has no parameter %s", name)
		}
		template.Parameters[i].Value = value
	}
	if errs := templateprocessing.NewProcessor(nil).Process(&template); len(errs) > 0 {
		return nil, errs.ToAggregate()
	}

	sets := make([]hivev1.SelectorSyncSet, len(template.Objects))
	for i, object := range template.Objects {
		if kind := object.Object.GetObjectKind().GroupVersionKind(); kind != hivev1.SchemeGroupVersion.WithKind("SelectorSyncSet") {
			return nil, fmt.Errorf("object %d is not a SelectorSyncSet: %s", i, kind)
		}
		data, err := json.Marshal(object.Object)
		if err == nil {
			err = yaml.UnmarshalStrict(data, &sets[i])
		}
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", i, err)
		}
	}
	return sets, nil
}
