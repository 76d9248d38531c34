package config

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Fingerprint changes whenever Load could give another result. A file that cannot be read or parsed
// counts as empty here, and Load reports it.
func Fingerprint(path string) string {
	text, _ := readFile(path)
	hash := sha256.New()
	hash.Write(text)
	var file struct {
		Patterns []string `yaml:"guardrailFiles"`
	}
	if strings.Contains(string(text), "guardrailFiles") && yaml.Unmarshal(text, &file) == nil {
		for _, pattern := range file.Patterns {
			paths, _ := glob(filepath.Dir(path), pattern)
			for _, path := range paths {
				text, _ := readFile(path)
				fmt.Fprintf(hash, "\x00%s\x00%s", path, text)
			}
		}
	}
	return string(hash.Sum(nil))
}
