// Command image builds one of guardbee's images with no container engine, and prints its digest. The
// same source, version and Go release always give the same digest.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/guardbee/guardbee/hack/internal/release"
)

type options struct {
	build                                                  release.Build
	image, context, revision, platforms, opm, tag, archive string
	push                                                   bool
}

// login uses what `docker login` or `podman login` has stored.
var login = remote.WithAuthFromKeychain(authn.DefaultKeychain)

func main() {
	var o options
	o.build.AddFlags()
	flag.StringVar(&o.image, "image", "server", "which image: "+imageNames())
	flag.StringVar(&o.context, "context", ".", "the folder that has the image's files")
	flag.StringVar(&o.revision, "revision", "", "the commit, for a label")
	flag.StringVar(&o.platforms, "platforms", "linux/amd64,linux/arm64", "what to build for")
	flag.StringVar(&o.opm, "opm", "", "opm's image, on which the catalog is built")
	flag.StringVar(&o.tag, "tag", "", "the image's name, as REPOSITORY:TAG")
	flag.StringVar(&o.archive, "archive", "", "write the image to this tar file")
	flag.BoolVar(&o.push, "push", false, "push the image to its registry")
	containerfiles := flag.String("containerfiles", "", "build nothing, and write every image's Containerfile into this folder")
	flag.Parse()
	log.SetFlags(0)
	if *containerfiles != "" {
		for _, d := range definitions {
			if err := os.WriteFile(filepath.Join(*containerfiles, d.containerfile), []byte(d.text()), 0o644); err != nil {
				log.Fatal("image: ", err)
			}
		}
		return
	}
	digest, err := run(&o)
	if err != nil {
		log.Fatal("image: ", err)
	}
	fmt.Println(digest)
}

func imageNames() string { return strings.Join(slices.Sorted(maps.Keys(definitions)), ", ") }

// run returns the image's name, with its digest.
func run(o *options) (string, error) {
	d, known := definitions[o.image]
	switch {
	case !known:
		return "", fmt.Errorf("-image must be one of %s, not %q", imageNames(), o.image)
	case o.archive == "" && !o.push:
		return "", errors.New("the image would go nowhere: give -archive FILE or -push")
	case d.onOPM && o.opm == "":
		return "", errors.New("the catalog is built on opm's image: give -opm IMAGE, or OPM=IMAGE to make")
	}
	if err := o.build.Validate(); err != nil {
		return "", err
	}
	tag, err := name.NewTag(o.tag)
	if err != nil {
		return "", fmt.Errorf("-tag must be REPOSITORY:TAG: %w", err)
	}
	index := v1.ImageIndex(empty.Index)
	var images []v1.Image
	for text := range strings.SplitSeq(o.platforms, ",") {
		platform, err := v1.ParsePlatform(text)
		if err != nil || platform.OS != "linux" || platform.Architecture == "" || platform.Variant != "" {
			return "", fmt.Errorf("each of -platforms must be linux/ARCHITECTURE, not %q", text)
		}
		base, err := d.base(o, *platform)
		if err != nil {
			return "", err
		}
		image, err := d.assemble(o, base, platform.Architecture)
		if err != nil {
			return "", err
		}
		images = append(images, image)
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: platform}})
	}
	if o.archive != "" {
		if err := writeArchive(o.archive, tag, index, images[0]); err != nil {
			return "", fmt.Errorf("writing %s: %w", o.archive, err)
		}
	}
	if o.push {
		if err := remote.WriteIndex(tag, index, login); err != nil {
			return "", fmt.Errorf("pushing %s: %w", tag, err)
		}
	}
	digest, err := index.Digest()
	return tag.String() + "@" + digest.String(), err
}

func (d definition) base(o *options, platform v1.Platform) (v1.Image, error) {
	if !d.onOPM {
		return mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON), nil
	}
	reference, err := name.ParseReference(o.opm)
	if err != nil {
		return nil, fmt.Errorf("-opm: %w", err)
	}
	image, err := remote.Image(reference, login, remote.WithPlatform(platform))
	if err != nil {
		return nil, fmt.Errorf("pulling %s: %w", o.opm, err)
	}
	// A registry returns an image that has only one platform whichever was asked for.
	config, err := image.ConfigFile()
	if err == nil && config.Architecture != platform.Architecture {
		err = fmt.Errorf("%s is not built for %s; leave that out of -platforms", o.opm, platform)
	}
	return image, err
}
