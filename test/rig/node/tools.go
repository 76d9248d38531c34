package node

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

//go:embed debian.sh
var debianScript string

// Check says why this machine cannot run a node.
func Check() error {
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		return fmt.Errorf("a node needs Linux and root, and this is %s with the user ID %d", runtime.GOOS, os.Geteuid())
	}
	if _, err := ownCgroups(); err != nil {
		return err
	}
	for program, source := range map[string]string{"apt-get": "Debian", "micromamba": "conda-forge"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("a node's programs come from %s: %w", source, err)
		}
	}
	return nil
}

// Debian returns a folder in the user's cache that has the files of Debian's packages for a node.
var Debian = sync.OnceValues(func() (string, error) {
	return controlplane.Cached(fmt.Sprintf("debian-%.6x", sha256.Sum256([]byte(debianScript))), func(dir string) error {
		_, err := controlplane.Output(exec.Command("sh", "-euc", debianScript, "debian.sh", dir))
		return err
	})
})

// ControllersModule is the folder of the Go module that pins OLM, opm and cert-manager.
func ControllersModule() string {
	return filepath.Join(controlplane.ModuleRoot(), "hack", "controllers")
}

// Controllers returns a folder in the user's cache that has the programs of ControllersModule. The first
// call on a machine compiles them, which takes minutes.
var Controllers = sync.OnceValues(func() (string, error) {
	sources := sha256.New()
	for _, name := range []string{"go.mod", "cert-manager/main.go"} {
		text, err := os.ReadFile(filepath.Join(ControllersModule(), name))
		if err != nil {
			return "", err
		}
		sources.Write(text)
	}
	return controlplane.Cached(fmt.Sprintf("controllers-%.6x", sources.Sum(nil)), func(dir string) error {
		// Leaving out optimisation and debugging data saves compile time. The standard library is in the cache already.
		build := exec.Command("nice", "-n", "15", "go", "build", "-buildvcs=false", "-tags", "containers_image_openpgp",
			"-gcflags=all=-N -l -dwarf=false", "-gcflags=std=", "-ldflags=-s -w", "-o", dir+"/", "tool")
		build.Dir, build.Env = ControllersModule(), append(build.Environ(), "CGO_ENABLED=0")
		_, err := controlplane.Output(build)
		return err
	})
})

// Kubernetes returns a folder in the user's cache that has etcd and Kubernetes' programs.
func Kubernetes() (string, error) {
	dir, err := controlplane.AssetsDir(controlplane.DefaultVersion)
	if err == nil {
		if _, err = exec.LookPath(filepath.Join(dir, "kubelet")); err != nil {
			err = fmt.Errorf("%w; unset KUBEBUILDER_ASSETS to use conda-forge's", err)
		}
	}
	return dir, err
}

// share makes a folder readable inside the node, whose root is nobody outside.
func share(from, to string) error {
	if exec.Command("cp", "--archive", "--link", "--no-target-directory", from, to).Run() == nil {
		return nil
	}
	// Links cannot cross file systems.
	_, err := controlplane.Output(exec.Command("cp", "--archive", "--no-target-directory", from, to))
	return err
}
