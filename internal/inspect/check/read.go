package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// MaxFileBytes bounds each file.
const MaxFileBytes = 256 << 20

// document is a manifest or the request of an AdmissionReview.
type document struct {
	place    string
	manifest *unstructured.Unstructured
	resource guardrail.Resource
	request  *admissionv1.AdmissionRequest
}

// reader turns paths into documents. It goes on after a bad file, so that one run reports them all.
type reader struct {
	stdin io.Reader
	// settings are the files of guardbee's own configuration.
	settings  []os.FileInfo
	notes     *notes
	documents []*document
	errs      []error
}

func (r *reader) read(paths []string) ([]*document, error) {
	r.documents, r.errs = nil, nil
	for _, path := range paths {
		if info, err := os.Stat(path); path != input.Stdin && err == nil && info.IsDir() {
			r.readFolder(path)
		} else {
			r.readFile(path)
		}
	}
	if len(r.documents) == 0 && len(paths) > 0 && len(r.errs) == 0 {
		// A command that failed earlier in a pipeline must not look like a pass.
		return nil, fmt.Errorf("%s: no Kubernetes objects", input.Name(strings.Join(paths, ", ")))
	}
	return r.documents, errors.Join(r.errs...)
}

var manifestName = regexp.MustCompile(`(?i)\.(ya?ml|json)$`)

func (r *reader) readFolder(root string) {
	// The separator makes the walk follow a root that is a link.
	root += string(filepath.Separator)
	r.errs = appendError(r.errs, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != root && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case manifestName.MatchString(path):
			r.readFile(path)
		case entry.Type() == fs.ModeSymlink:
			if target, err := os.Stat(path); err == nil && target.IsDir() {
				r.notes.add("Skipped %s, a link to a folder. Name it to check it.", path)
			}
		}
		return nil
	}))
}

func (r *reader) readFile(path string) {
	if why := r.whyNoManifest(path); why != "" {
		r.notes.add("Skipped %s, %s.", path, why)
		return
	}
	err := input.Each(path, r.stdin, MaxFileBytes, r.add)
	if folder := folderAbove(path, "Chart.yaml"); err != nil && folder != "" {
		err = fmt.Errorf("%w; for a chart, run: helm template %s | guardbee check -", err, folder)
	} else if folder := folderAbove(path, "kustomization.yaml"); err != nil && folder != "" {
		err = fmt.Errorf("%w; for a kustomization, run: kustomize build %s | guardbee check -", err, folder)
	}
	r.errs = appendError(r.errs, err)
}

var (
	kustomizationName = regexp.MustCompile(`^(kustomization\.ya?ml|Kustomization)$`)
	chartSettingsName = regexp.MustCompile(`^(Chart|requirements|values.*)\.(ya?ml|json)$`)
)

func (r *reader) whyNoManifest(path string) string {
	info, err := os.Stat(path)
	switch name := filepath.Base(path); {
	case err != nil:
		return ""
	case kustomizationName.MatchString(name):
		return "so its namespace and patches are not applied. To apply them, check the output of kustomize build"
	case chartSettingsName.MatchString(name) && exists(filepath.Join(filepath.Dir(path), "Chart.yaml")):
		return "which configures a chart. To apply it, check the output of helm template"
	case slices.ContainsFunc(r.settings, func(own os.FileInfo) bool { return os.SameFile(own, info) }):
		return "which configures guardbee"
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// folderAbove is the nearest folder on a path that holds a file of this name.
func folderAbove(path, name string) string {
	for parent := filepath.Dir(path); parent != path && path != input.Stdin; path, parent = parent, filepath.Dir(parent) {
		if exists(filepath.Join(parent, name)) {
			return parent
		}
	}
	return ""
}

func (r *reader) add(object input.Object) (err error) {
	found := &document{place: object.Place}
	switch {
	case object.APIVersion == config.APIVersion:
		r.notes.add("Skipped %s, which configures guardbee. It applies only if --config names it.", object.Place)
		return nil
	case object.Kind == review.Kind:
		found.request, err = decodeReview(object)
	default:
		found.manifest, err = decodeManifest(object)
	}
	if err == nil {
		r.documents = append(r.documents, found)
	}
	return err
}

func decodeManifest(object input.Object) (*unstructured.Unstructured, error) {
	manifest := &unstructured.Unstructured{}
	if err := input.JSON.Unmarshal(object.JSON, &manifest.Object); err != nil {
		return nil, err
	}
	manifest.SetAPIVersion(object.APIVersion)
	manifest.SetKind(object.Kind)
	if err := offline.Normalize(manifest); err != nil {
		return nil, err
	}
	if manifest.GetName() == "" {
		return nil, fmt.Errorf("the %q has no metadata.name", object.Kind)
	}
	return manifest, nil
}

func decodeReview(object input.Object) (*admissionv1.AdmissionRequest, error) {
	var typed admissionv1.AdmissionReview
	if err := json.Unmarshal(object.JSON, &typed); err != nil {
		return nil, err
	}
	request := typed.Request
	if request == nil {
		return nil, errors.New("the AdmissionReview has no request")
	}
	request.UID = cmp.Or(request.UID, "unnamed")
	switch operation := guardrail.Operation(request.Operation); {
	case !slices.Contains(guardrail.Operations, operation):
		return nil, fmt.Errorf("request.operation is %q, which is none of %v", operation, guardrail.Operations)
	case request.Resource.Resource == "":
		return nil, errors.New("request.resource names no resource")
	case request.Object.Raw == nil && (operation == guardrail.Create || operation == guardrail.Update):
		return nil, fmt.Errorf("a review of %s needs request.object", operation)
	case request.OldObject.Raw == nil && operation == guardrail.Update:
		return nil, errors.New("a review of UPDATE needs request.oldObject")
	}
	return request, nil
}

func appendError(errs []error, err error) []error {
	if err == nil {
		return errs
	}
	return append(errs, err)
}
