package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

// definition is a guardrail as written, and where.
type definition struct {
	guardrail.Guardrail
	builtIn bool
	source  source
	at      *field.Path
}

// Load reads and checks a configuration. With an empty path it gives the built-in defaults.
func Load(path string) (*Fleet, error) {
	fleet, err := LoadAsWritten(path)
	if err != nil {
		return nil, err
	}
	if err := fleet.CheckSchemas(); err != nil {
		return nil, err
	}
	return fleet, nil
}

// LoadAsWritten is Load without the search for misspelt fields and resources. It is for a configuration that is
// in force already, such as the server's.
func LoadAsWritten(path string) (*Fleet, error) {
	if path == "" {
		return build(File{APIVersion: APIVersion, Kind: Kind, isDefault: true}, source{file: "the default configuration"})
	}
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse is LoadAsWritten for text that has been read already.
func Parse(path string, text []byte) (*Fleet, error) {
	text, err := Unpack(text, MaxFileBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: the compressed configuration is damaged: %w", path, err)
	}
	files, sources, err := decodeAll[File](path, text, header.ofConfiguration)
	switch {
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, fmt.Errorf("%s: the file is empty; it needs at least apiVersion: %s and kind: %s", path, APIVersion, Kind)
	case len(files) > 1:
		return nil, fmt.Errorf("%s:%d: a second YAML document; a configuration is one document", path, sources[1].root.Line)
	}
	return build(files[0], sources[0])
}

func build(file File, from source) (*Fleet, error) {
	var definitions []definition
	for _, g := range webhooks.All() {
		definitions = append(definitions, definition{g, true, source{file: "the built-in " + g.Name}, nil})
	}
	for i, g := range file.Guardrails {
		definitions = append(definitions, definition{g, false, from, field.NewPath("guardrails").Index(i)})
	}
	fromFiles, err := readGuardrailFiles(file.GuardrailFiles, from)
	if err != nil {
		return nil, err
	}
	definitions = append(definitions, fromFiles...)
	if len(definitions) > MaxGuardrails {
		return nil, fmt.Errorf("%s: %d guardrails with the built-in ones, over the limit of %d", from.file, len(definitions), MaxGuardrails)
	}

	if err := mistakes(from.explain(file.spellOutOverrides(definitions))); err != nil {
		return nil, err
	}
	words := vocabulary(file)
	if err := mistakes(append(from.explain(file.validate(definitions, words)), validateDefinitions(definitions, words)...)); err != nil {
		return nil, err
	}
	if err := readExampleFiles(definitions); err != nil {
		return nil, err
	}
	if file.kinds, err = file.Schemas.read(from); err != nil {
		return nil, err
	}
	file.misspelt = from.explain(file.unusedClasses(definitions))
	fleet := resolve(file, definitions)
	if err := fleet.lint(from); err != nil {
		return nil, err
	}
	if err := fleet.refuseClashes(); err != nil {
		return nil, err
	}
	if err := fleet.validatePlacements(); err != nil {
		return nil, err
	}
	if err := fleet.validateExceptions(from); err != nil {
		return nil, err
	}
	if err := fleet.refuseLockouts(from); err != nil {
		return nil, err
	}
	return fleet, nil
}

func readGuardrailFiles(patterns []string, from source) ([]definition, error) {
	var definitions []definition
	read := map[string]bool{absolute(from.file): true}
	for i, pattern := range patterns {
		paths, err := glob(filepath.Dir(from.file), pattern)
		if err != nil {
			return nil, mistakes(from.explain(field.ErrorList{field.Invalid(field.NewPath("guardrailFiles").Index(i), pattern, err.Error())}))
		}
		for _, path := range paths {
			if read[absolute(path)] {
				continue
			}
			read[absolute(path)] = true
			text, err := readFile(path)
			if err != nil {
				return nil, err
			}
			guardrails, sources, err := decodeAll[guardrail.Guardrail](path, text, header.ofGuardrail)
			if err != nil {
				return nil, err
			}
			if len(guardrails) == 0 {
				return nil, fmt.Errorf("%s: the file holds no guardrail", path)
			}
			for j, g := range guardrails {
				definitions = append(definitions, definition{g, false, sources[j], nil})
			}
		}
	}
	return definitions, nil
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

var globCharacter = regexp.MustCompile(`[*?[\\]`)

func glob(folder, pattern string) ([]string, error) {
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(globCharacter.ReplaceAllString(folder, `\$0`), pattern)
	}
	paths, err := filepath.Glob(pattern)
	if err == nil && len(paths) == 0 {
		err = errors.New("matches no file")
	}
	return paths, err
}
