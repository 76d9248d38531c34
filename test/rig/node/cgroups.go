package node

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// ownCgroups returns this process's folder in each cgroup v1 hierarchy.
func ownCgroups() ([]string, error) {
	text, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return nil, err
	}
	var folders []string
	for line := range strings.Lines(string(text)) {
		if fields := strings.SplitN(strings.TrimSpace(line), ":", 3); len(fields) == 3 && fields[1] != "" {
			folders = append(folders, filepath.Join("/sys/fs/cgroup", strings.TrimPrefix(fields[1], "name="), fields[2]))
		}
	}
	if !strings.Contains(string(text), ":memory:") {
		return nil, errors.New("a node needs cgroup v1, and this machine's memory controller is not on it")
	}
	return folders, nil
}

// enterCgroup makes a cgroup, hands it to the node's root, and moves a process into it.
func enterCgroup(folder string, pid int) error {
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	// A new cpuset is empty, and takes no process.
	for _, name := range []string{"cpuset.cpus", "cpuset.mems"} {
		if value, err := os.ReadFile(filepath.Join(folder, "..", name)); err == nil {
			if err := os.WriteFile(filepath.Join(folder, name), value, 0); err != nil {
				return err
			}
		}
	}
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chown(path, firstID, firstID))
	})
	return errors.Join(err, os.WriteFile(filepath.Join(folder, "cgroup.procs"), []byte(strconv.Itoa(pid)), 0))
}
