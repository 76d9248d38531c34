package controlplane

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
)

// Kubernetes versions for Options.Version.
const (
	DefaultVersion = "1.34.3"
	// OldestPolicyVersion is of the first release that serves ValidatingAdmissionPolicy v1.
	OldestPolicyVersion = "1.30.3"
	// NoPolicyVersion has webhook matchConditions, but no ValidatingAdmissionPolicy v1.
	NoPolicyVersion = "1.29.4"
)

// AssetsDir returns a directory that holds kube-apiserver, etcd and kubectl.
func AssetsDir(version string) (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" && version == DefaultVersion {
		return dir, nil
	}
	if haveMicromamba() {
		return condaAssets(version)
	}
	dir, err := Cached("envtest-"+version, func(dir string) error {
		minor := version[:strings.LastIndex(version, ".")+1] + "x"
		bin, err := tool("setup-envtest", "use", minor, "--bin-dir", dir, "--print", "path")
		if err != nil {
			return err
		}
		return os.Symlink(bin, filepath.Join(dir, "bin"))
	})
	return filepath.Join(dir, "bin"), err
}

func controllerManagerPath(assets, version string) (string, error) {
	const name = "kube-controller-manager"
	if path, err := exec.LookPath(filepath.Join(assets, name)); err == nil {
		return path, nil
	}
	if !haveMicromamba() {
		return "", fmt.Errorf("%s has no %s: put micromamba on PATH, or set KUBEBUILDER_ASSETS to a directory that has it", assets, name)
	}
	dir, err := condaAssets(version)
	return filepath.Join(dir, name), err
}

func haveMicromamba() bool {
	_, err := exec.LookPath("micromamba")
	return err == nil
}

func condaAssets(version string) (string, error) {
	dir, err := Cached("kubernetes-"+version, func(dir string) error {
		_, err := Output(exec.Command("micromamba", "create", "--quiet", "--yes", "--prefix", dir,
			"--override-channels", "--channel", "conda-forge",
			"kubernetes-server="+version, "kubernetes-client="+version, "etcd"))
		return err
	})
	return filepath.Join(dir, "bin"), err
}

// Cached returns the cache directory called name, which fill creates once however many processes ask.
func Cached(name string, fill func(dir string) error) (string, error) {
	dir, unlock, err := lockCache(name)
	if err != nil {
		return "", err
	}
	defer unlock()

	marker := filepath.Join(dir, ".complete")
	if _, err := os.Stat(marker); err == nil {
		return dir, nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		return "", fmt.Errorf("installing %s: %w", name, err)
	}
	return dir, os.WriteFile(marker, nil, 0o600)
}

// lockCache returns the path called name in the user's cache, once no other process is working on it.
func lockCache(name string) (path string, unlock func(), err error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", nil, err
	}
	path = filepath.Join(base, "guardbee", name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return "", nil, err
	}
	lock, err := os.Create(path + ".lock")
	if err != nil {
		return "", nil, err
	}
	unlock = func() { _ = lock.Close() }
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		unlock()
		return "", nil, fmt.Errorf("locking %s: %w", lock.Name(), err)
	}
	return path, unlock, nil
}

// ModuleRoot returns the checkout that this package was compiled from.
var ModuleRoot = sync.OnceValue(func() string {
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		return filepath.Join(filepath.Dir(file), "..", "..", "..")
	}
	// Under -trimpath only the working directory can tell.
	root, _ := Output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}"))
	return root
})

// moduleDir returns the source directory of a dependency, downloading it if need be.
func moduleDir(module string) (string, error) {
	if _, err := inCheckout("go", "mod", "download", module); err != nil {
		return "", err
	}
	return inCheckout("go", "list", "-m", "-f", "{{.Dir}}", module)
}

func tool(args ...string) (string, error) {
	return inCheckout(filepath.Join(ModuleRoot(), "hack", "tool"), args...)
}

func inCheckout(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = ModuleRoot()
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0")
	return Output(cmd)
}

// Output runs a command. Its error has what the command printed on standard error.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}
