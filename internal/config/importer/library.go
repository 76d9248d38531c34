package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/input"
)

// maxFileBytes bounds each file that is read.
const maxFileBytes = 16 << 20

// document is one object of a file.
type document struct {
	input.Object `json:"-"`
	Metadata     struct {
		Name        string         `json:"name"`
		Namespace   string         `json:"namespace"`
		Labels      map[string]any `json:"labels"`
		Annotations map[string]any `json:"annotations"`
	} `json:"metadata"`
	Spec json.RawMessage `json:"spec"`

	group, path string
	// forTests is true of what lies in a hidden folder, or is only a test's input. It is never a policy or a parameter.
	forTests bool
}

func (d *document) is(group string, kinds ...string) bool {
	return d.group == group && slices.Contains(kinds, d.Kind)
}

func (d *document) annotation(keys ...string) string {
	for _, key := range keys {
		if text, _ := d.Metadata.Annotations[key].(string); text != "" {
			return text
		}
	}
	return ""
}

func (d *document) description() string {
	return d.annotation("policies.kyverno.io/description", "kubernetes.io/description", "description")
}

// decodeStrictly refuses a field that the type lacks, because ignoring it could change what a policy means.
func decodeStrictly[T any](text json.RawMessage, into *T) error {
	if len(text) == 0 {
		return errors.New("it has no spec")
	}
	unknown, err := strictjson.UnmarshalStrict(text, into, strictjson.DisallowUnknownFields)
	if err != nil {
		return fmt.Errorf("it cannot be read: %w", err)
	}
	if len(unknown) > 0 {
		return fmt.Errorf("import cannot tell what it means: %w", unknown[0])
	}
	return nil
}

// library is all that was read.
type library struct {
	documents []*document
	byFile    map[string][]*document
	byKind    map[schema.GroupKind][]*document
	// kyvernoTests are the paths of files named kyverno-test.yaml, which need not have a kind.
	kyvernoTests []string
	unread       []string
	skipped      int
	stdin        io.Reader
}

func read(paths []string, stdin io.Reader) (*library, error) {
	l := &library{byFile: map[string][]*document{}, byKind: map[schema.GroupKind][]*document{}, stdin: stdin}
	for _, path := range paths {
		var err error
		if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
			err = l.readFolder(path)
		} else if !l.takeKyvernoTest(path) {
			_, err = l.readFile(path, false)
		}
		if err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *library) takeKyvernoTest(path string) bool {
	isTest := slices.Contains([]string{"kyverno-test.yaml", "kyverno-test.yml"}, filepath.Base(path))
	if isTest && !slices.Contains(l.kyvernoTests, filepath.Clean(path)) {
		l.kyvernoTests = append(l.kyvernoTests, filepath.Clean(path))
	}
	return isTest
}

func (l *library) readFolder(folder string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", folder, err)
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))) || l.takeKyvernoTest(path):
			return nil
		}
		hidden := strings.Contains("/"+name, "/.")
		if _, err := l.readRegular(path, hidden); err != nil && !hidden {
			if text, readErr := readBounded(path); readErr != nil || mentionsPolicy.Match(text) && filepath.Base(path) != "kustomization.yaml" {
				l.unread = append(l.unread, err.Error())
			} else {
				l.skipped++
			}
		}
		return nil
	})
}

// readRegular is for a path that the user did not type. A pipe or a device there might never end.
func (l *library) readRegular(path string, forTests bool) ([]*document, error) {
	if err := regular(path); err != nil {
		return nil, err
	}
	return l.readFile(path, forTests)
}

func regular(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	return err
}

// readFile reads a file once, however often it is named.
func (l *library) readFile(path string, forTests bool) ([]*document, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	documents, known := l.byFile[full]
	if !known {
		err := input.Each(path, l.stdin, maxFileBytes, func(object input.Object) error {
			kind := schema.FromAPIVersionAndKind(object.APIVersion, object.Kind)
			d := &document{Object: object, group: kind.Group, path: full, forTests: true}
			documents = append(documents, d)
			return strictjson.UnmarshalCaseSensitivePreserveInts(object.JSON, d)
		})
		if err != nil {
			return nil, err
		}
		l.byFile[full], l.documents = documents, append(l.documents, documents...)
	}
	for _, d := range documents {
		if kind := (schema.GroupKind{Group: d.group, Kind: d.Kind}); d.forTests && !forTests {
			d.forTests, l.byKind[kind] = false, append(l.byKind[kind], d)
		}
	}
	return documents, nil
}

// beside resolves a path that a test file holds.
func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

func readBounded(path string) ([]byte, error) {
	if err := regular(path); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(input.Text(file), maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", path, maxFileBytes>>20)
	}
	return text, err
}

// readPlain reads a YAML file that need not be a Kubernetes object.
func readPlain[T any](path string, into *T) error {
	text, err := readBounded(path)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// nearest picks the candidate whose file shares the most of its path with the document's. Libraries keep
// several versions of a policy under one name. It returns nil if there is no candidate.
func nearest(to *document, candidates []*document) (*document, error) {
	var best, rival *document
	most := -1
	own := strings.Split(to.path, string(filepath.Separator))
	for _, candidate := range candidates {
		shared, other := 0, strings.Split(candidate.path, string(filepath.Separator))
		for shared < min(len(own), len(other)) && own[shared] == other[shared] {
			shared++
		}
		if shared > most {
			best, rival, most = candidate, nil, shared
		} else if shared == most && !bytes.Equal(best.JSON, candidate.JSON) {
			rival = candidate
		}
	}
	if rival != nil {
		return nil, fmt.Errorf("it could mean the %s in %s or the one in %s; import only one of them", best.Kind, best.Place, rival.Place)
	}
	return best, nil
}

// named indexes the documents of a kind by name.
func (l *library) named(group, kind string) map[string][]*document {
	index := map[string][]*document{}
	for _, d := range l.byKind[schema.GroupKind{Group: group, Kind: kind}] {
		index[d.Metadata.Name] = append(index[d.Metadata.Name], d)
	}
	return index
}
