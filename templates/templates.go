// Package templates holds the skeletons of what guardbee renders.
package templates

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	html "html/template"
	"io"
	"path"
	"text/template"
)

//go:embed *.tmpl fleet-report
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

// WritePage fills in the page.html of a folder. Each value is escaped for the place where it stands. The folder's
// styles and scripts go into the page in order of name, with the digests by which its Content-Security-Policy allows them.
func WritePage[Data any](out io.Writer, folder string, data Data) error {
	entries, err := files.ReadDir(folder)
	if err != nil {
		return err
	}
	joined := map[string]string{}
	for _, entry := range entries {
		text, err := files.ReadFile(path.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		joined[path.Ext(entry.Name())] += string(text)
	}
	page, err := html.New(folder).Funcs(html.FuncMap{
		"style":  func() html.CSS { return html.CSS(joined[".css"]) }, //nolint:gosec // The files are part of the program.
		"script": func() html.JS { return html.JS(joined[".js"]) },    //nolint:gosec // So are these.
		"digest": func(extension string) string {
			sum := sha256.Sum256([]byte(joined[extension]))
			return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		},
	}).Parse(joined[".html"])
	if err != nil {
		return err
	}
	return page.Execute(out, data)
}
