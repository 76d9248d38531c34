// Command certificate writes a throwaway serving certificate for loopback, and its authority, into a folder.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: certificate DIR")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	certificate, err := controlplane.NewCertificate(dir)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "ca.crt"), certificate.CA, 0o600)
}
