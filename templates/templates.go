// Package templates holds the skeletons of what guardbee renders.
package templates

import (
	"bytes"
	"embed"
	"text/template"
)

//go:embed *.tmpl
var files embed.FS

// Execute fills in a skeleton. Its actions are in [[ ]], because alerts and packages use {{ }} themselves.
func Execute[Data any](name string, data Data, functions template.FuncMap) ([]byte, error) {
	skeleton, err := template.New(name).Delims("[[", "]]").Funcs(functions).ParseFS(files, name)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = skeleton.Execute(&out, data)
	return out.Bytes(), err
}
