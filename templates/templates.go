// Package templates holds the skeletons of what guardbee renders.
package templates

import (
	"bytes"
	"embed"
	html "html/template"
	"io"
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

// WritePage fills in an HTML page. Each value is escaped for the place where it stands.
func WritePage[Data any](out io.Writer, name string, data Data, functions html.FuncMap) error {
	page, err := html.New(name).Funcs(functions).ParseFS(files, name)
	if err != nil {
		return err
	}
	return page.Execute(out, data)
}
