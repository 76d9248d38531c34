// Command apischema generates the data of internal/judge/apischema into a folder. Fields come from the Go types
// of Kubernetes and OpenShift, and from OpenShift's CRDs. A real kube-apiserver says which versions are served,
// and shows its defaults in what it makes of samples.yaml.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: apischema FOLDER")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// data is what has been found so far.
type data struct {
	kinds   map[schema.GroupVersionKind]*apischema.Kind
	structs map[string]*apischema.Struct
}

func run(ctx context.Context, folder string) (err error) {
	d := &data{map[schema.GroupVersionKind]*apischema.Kind{}, map[string]*apischema.Struct{}}
	if err := errors.Join(d.addGoTypes(), d.addCRDs()); err != nil {
		return err
	}
	cluster, err := controlplane.Start(controlplane.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	if err := errors.Join(d.discover(cluster.Config), d.learnDefaults(ctx, cluster.Client)); err != nil {
		return err
	}
	var kinds, types []string
	for name, kind := range d.kinds {
		kinds = append(kinds, name.Group+"\t"+encode(kind)+"\n")
	}
	for name, fields := range d.structs {
		types = append(types, name+"\t"+encode(fields)+"\n")
	}
	write := func(name string, lines []string) error {
		slices.Sort(lines)
		return os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(lines, "")), 0o644)
	}
	return errors.Join(write("kinds.tsv", kinds), write("types.tsv", types))
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("encoding %T: %w", value, err))
	}
	return string(text)
}

// folderOf finds the source of a Go module.
func folderOf(module string) (string, error) {
	return controlplane.Output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module))
}
