package check

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/input"
)

// MaxFileBytes bounds each file.
const MaxFileBytes = 256 << 20

// reader turns paths into sources. It goes on after a bad one, so that one run reports them all.
type reader struct {
	stdin io.Reader
	// settings are the files of guardbee's own configuration.
	settings   []os.FileInfo
	ignore     []*regexp.Regexp
	parameters map[string]string
	notes      *notes

	sources *spool[source]
	// groups are the API groups of the sources, and definitions are the CRDs among them.
	groups      map[string]bool
	definitions *spool[source]
	problems    []Problem
	skipped     []string
	ignored     int
}

// read works on a copy, so that one reader serves for the old objects too.
func (r reader) read(paths []string) *reader {
	r.sources, r.definitions, r.groups = &spool[source]{}, &spool[source]{}, map[string]bool{}
	for _, path := range paths {
		if r.ignoresAnyOf(path) {
			r.ignored++
		} else if info, err := os.Stat(path); path != input.Stdin && err == nil && info.IsDir() {
			r.readFolder(path)
		} else {
			r.readFile(path, false)
		}
	}
	if r.sources.count+len(r.problems) == 0 && len(paths) > 0 && (r.ignored == 0 || len(r.skipped) > 0) {
		// A command that failed earlier in a pipeline must not look like a pass.
		r.problems = append(r.problems, Problem{Message: input.Name(strings.Join(paths, ", ")) + ": no Kubernetes objects"})
	}
	return &r
}

var globParts = strings.NewReplacer(`\*\*/`, `(.*/)?`, `/\*\*`, `(/.*)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`)

// ignorePatterns match the end of a path, from the start of one of its parts.
func ignorePatterns(globs []string) (patterns []*regexp.Regexp) {
	for _, glob := range globs {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(filepath.Clean(glob), "?"))
		patterns = append(patterns, regexp.MustCompile(`(^|/)`+globParts.Replace(quoted)+`$`))
	}
	return patterns
}

func (r *reader) ignores(path string) bool {
	return slices.ContainsFunc(r.ignore, func(pattern *regexp.Regexp) bool { return pattern.MatchString(path) })
}

// ignoresAnyOf also tries the folders on a path that was named.
func (r *reader) ignoresAnyOf(path string) bool {
	for path = filepath.Clean(path); path != filepath.Dir(path) && path != input.Stdin; path = filepath.Dir(path) {
		if r.ignores(path) {
			return true
		}
	}
	return false
}

var manifestName = regexp.MustCompile(`(?i)\.(ya?ml|json)$`)

func (r *reader) readFolder(root string) {
	// The separator makes the walk follow a root that is a link.
	root += string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		left := path != root && strings.HasPrefix(filepath.Base(path), ".")
		if !left && path != root && r.ignores(path) {
			left, r.ignored = true, r.ignored+1
		}
		switch {
		case err != nil:
			r.problems = append(r.problems, problemOf(path, err))
		case left && entry.IsDir():
			return fs.SkipDir
		case left || entry.IsDir():
		case manifestName.MatchString(path):
			r.readFile(path, true)
		case entry.Type() == fs.ModeSymlink:
			if target, err := os.Stat(path); err == nil && target.IsDir() {
				r.notes.add("Skipped %s, a link to a folder. Name it to check it.", path)
			}
		}
		return nil
	})
}

// readFile skips a file that was found in a folder, if nothing in it is meant as a manifest.
func (r *reader) readFile(path string, inFolder bool) {
	if what := r.noManifest(path); what != "" {
		r.notes.add("Skipped %s.", what)
		r.skipped = append(r.skipped, path)
		return
	}
	before := r.sources.count
	errs := r.addAll(path, input.All(path, r.stdin, MaxFileBytes), nil)
	if inFolder && r.sources.count == before && !slices.ContainsFunc(errs, isBroken) {
		r.skipped = append(r.skipped, path)
		return
	}
	for _, err := range errs {
		problem := problemOf(path, err)
		if folder := folderAbove(path, "Chart.yaml"); folder != "" {
			problem.Message += fmt.Sprintf("; for a chart, run: helm template %s | guardbee check -", folder)
		} else if folder := folderAbove(path, "kustomization.yaml"); folder != "" {
			problem.Message += fmt.Sprintf("; for a kustomization, run: kustomize build %s | guardbee check -", folder)
		}
		r.problems = append(r.problems, problem)
	}
}

func isBroken(err error) bool {
	bad, isDocument := errors.AsType[*input.Error](err)
	return !isDocument || !bad.Foreign
}

var (
	kustomizationName = regexp.MustCompile(`^(kustomization\.ya?ml|Kustomization)$`)
	chartSettingsName = regexp.MustCompile(`^(Chart|requirements|values.*)\.(ya?ml|json)$`)
)

// noManifest describes the kind of a file that configures a tool. A repository can have hundreds, and gets one note for each kind.
func (r *reader) noManifest(path string) string {
	info, err := os.Stat(path)
	switch name := filepath.Base(path); {
	case err != nil:
		return ""
	case kustomizationName.MatchString(name):
		return "kustomization files, so their namespaces and patches are not applied. To apply them, check the output of kustomize build"
	case chartSettingsName.MatchString(name) && exists(filepath.Join(filepath.Dir(path), "Chart.yaml")):
		return "charts' settings and values. To apply them, check the output of helm template"
	case slices.ContainsFunc(r.settings, func(own os.FileInfo) bool { return os.SameFile(own, info) }):
		return "guardbee's own configuration"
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
