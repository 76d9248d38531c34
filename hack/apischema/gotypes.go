package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	openshiftapps "github.com/openshift/api/apps/v1"
	openshiftauthorization "github.com/openshift/api/authorization/v1"
	build "github.com/openshift/api/build/v1"
	image "github.com/openshift/api/image/v1"
	oauth "github.com/openshift/api/oauth/v1"
	project "github.com/openshift/api/project/v1"
	quota "github.com/openshift/api/quota/v1"
	security "github.com/openshift/api/security/v1"
	template "github.com/openshift/api/template/v1"
	user "github.com/openshift/api/user/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	kubernetes "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/judge/apischema"
)

// oldestMinor is the Kubernetes release of OpenShift 4.13. Versions that it no longer served are left out.
const oldestMinor = 26

const openShiftModule = "github.com/openshift/api"

// goTypes has Kubernetes' kinds, and those of OpenShift's aggregated API servers.
var goTypes = sync.OnceValue(func() map[schema.GroupVersionKind]reflect.Type {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(kubernetes.AddToScheme, apiextensions.AddToScheme, openshiftapps.Install, openshiftauthorization.Install,
		build.Install, image.Install, oauth.Install, project.Install, quota.Install, security.Install, template.Install, user.Install)
	utilruntime.Must(groups.AddToScheme(scheme))
	return scheme.AllKnownTypes()
})

// addGoTypes adds each type whose source marks it as a resource.
func (d *data) addGoTypes() error {
	for _, module := range []string{"k8s.io/api", openShiftModule} {
		root, err := folderOf(module)
		if err != nil {
			return err
		}
		sources := map[string]string{}
		for name, goType := range goTypes() {
			folder, inModule := strings.CutPrefix(goType.PkgPath(), module+"/")
			if !inModule || removed(goType) {
				continue
			}
			if sources[folder] == "" {
				if sources[folder], err = readTypes(filepath.Join(root, folder)); err != nil {
					return err
				}
			}
			before, _, found := strings.Cut(sources[folder], "\ntype "+goType.Name()+" ")
			if markers := before[strings.LastIndex(before, "\ntype ")+1:]; found && strings.Contains(markers, "+genclient") {
				plural, _ := meta.UnsafeGuessKindToResource(name)
				d.kinds[name] = &apischema.Kind{Version: name.Version, Kind: name.Kind, Resource: plural.Resource, Type: d.typeOf(goType),
					Namespaced: !strings.Contains(markers, "+genclient:nonNamespaced"), Optional: module != openShiftModule}
			}
		}
	}
	return nil
}

func removed(goType reflect.Type) bool {
	dated, isDated := reflect.New(goType).Interface().(interface{ APILifecycleRemoved() (major, minor int) })
	if !isDated {
		return false
	}
	major, minor := dated.APILifecycleRemoved()
	return major == 1 && minor <= oldestMinor
}

func readTypes(folder string) (string, error) {
	files, err := filepath.Glob(filepath.Join(folder, "*types*.go"))
	var all strings.Builder
	for _, file := range files {
		text, readErr := os.ReadFile(file)
		all.WriteString("\ntype " + string(text))
		err = errors.Join(err, readErr)
	}
	return all.String(), err
}

// discover takes from an API server what it serves.
func (d *data) discover(config *rest.Config) error {
	client, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return err
	}
	client.UseLegacyDiscovery = true // Only that form gives the kind of every subresource.
	_, lists, err := client.ServerGroupsAndResources()
	if err != nil {
		return err
	}
	for _, list := range lists {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return err
		}
		byResource := map[string]*apischema.Kind{}
		for _, served := range list.APIResources {
			name := version.WithKind(served.Kind)
			if served.Version != "" {
				name.Group, name.Version = served.Group, served.Version
			}
			objectType := &apischema.Type{Name: apischema.Any}
			if goType := goTypes()[name]; goType != nil {
				objectType = d.typeOf(goType)
			}
			if parent, subresource, found := strings.Cut(served.Name, "/"); !found {
				d.kinds[name] = &apischema.Kind{Version: name.Version, Kind: name.Kind, Resource: served.Name, Namespaced: served.Namespaced,
					Type: objectType, Subresources: map[string]*apischema.Type{}}
				byResource[served.Name] = d.kinds[name]
			} else if byResource[parent] != nil {
				byResource[parent].Subresources[subresource] = objectType
			} else {
				return fmt.Errorf("discovery lists %s before %s", served.Name, parent)
			}
		}
	}
	return nil
}

var shortNames = strings.NewReplacer("k8s.io/api/", "", "k8s.io/apimachinery/pkg/apis/", "", "k8s.io/apiextensions-apiserver/pkg/apis/", "",
	openShiftModule, "openshift")

func (d *data) typeOf(goType reflect.Type) *apischema.Type {
	switch kind := goType.Kind(); {
	case kind == reflect.Pointer:
		return d.typeOf(goType.Elem())
	case goType == reflect.TypeFor[resource.Quantity]():
		return &apischema.Type{Name: apischema.Quantity}
	case reflect.PointerTo(goType).Implements(reflect.TypeFor[json.Unmarshaler]()) || kind == reflect.Interface:
		return &apischema.Type{Name: apischema.Any}
	case kind == reflect.String || goType == reflect.TypeFor[[]byte]():
		return &apischema.Type{Name: apischema.Text}
	case kind == reflect.Bool:
		return &apischema.Type{Name: apischema.Boolean}
	case kind == reflect.Float32 || kind == reflect.Float64:
		return &apischema.Type{Name: apischema.Number}
	case kind == reflect.Slice:
		return &apischema.Type{Items: d.typeOf(goType.Elem())}
	case kind == reflect.Map:
		return &apischema.Type{Values: d.typeOf(goType.Elem())}
	case kind != reflect.Struct:
		return &apischema.Type{Name: apischema.Integer}
	}
	name := shortNames.Replace(goType.PkgPath()) + "." + goType.Name()
	if d.structs[name] == nil {
		fields := &apischema.Struct{Fields: map[string]*apischema.Type{}}
		d.structs[name] = fields
		d.addFields(fields, goType)
		utilruntime.Must(json.Unmarshal([]byte(encode(reflect.New(goType).Interface())), &fields.Zero))
		for key, zero := range fields.Zero {
			if _, isMapping := zero.(map[string]any); isMapping {
				fields.Zero[key] = map[string]any{} // Its own type fills it.
			}
		}
	}
	return &apischema.Type{Name: name}
}

func (d *data) addFields(fields *apischema.Struct, goType reflect.Type) {
	for field := range goType.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch kind := field.Type.Kind(); {
		case name == "" && field.Anonymous && kind == reflect.Struct:
			d.addFields(fields, field.Type)
		case name != "" && name != "-":
			fields.Fields[name] = d.typeOf(field.Type)
			keepsEmpty := (kind == reflect.Slice || kind == reflect.Map) && !slices.Contains(strings.Split(options, ","), "omitempty")
			if kind != reflect.Pointer && kind != reflect.Struct && !keepsEmpty {
				fields.Plain = append(fields.Plain, name)
			}
		}
	}
}
