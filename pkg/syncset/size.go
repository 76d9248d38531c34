package syncset

import (
	"slices"
	"strings"
)

// maxSetBytes is under etcd's limit, with room for what the hub adds.
const maxSetBytes = 1280 << 10

// roomToWait is kept in each portion of split content for its empty patches.
const roomToWait = 16 << 10

// content is what a set has Hive do: apply the resources, and then send the patches.
type content struct {
	resources []Resource
	patches   []patch
}

func (c content) then(more content) content {
	return content{slices.Concat(c.resources, more.resources), slices.Concat(c.patches, more.patches)}
}

// size is about that of the content as a hub stores it.
func (c content) size() (bytes int) {
	// A hub escapes these characters.
	escaped := func(text string) int {
		return len(text) + len(`u0026`)*(strings.Count(text, "&")+strings.Count(text, "<")+strings.Count(text, ">"))
	}
	for _, resource := range c.resources {
		bytes += escaped(string(resource.Raw))
	}
	for _, p := range c.patches {
		bytes += escaped(string(compactJSON(p)))
	}
	return bytes
}

// split cuts content into portions that each fit a set, keeping its order. So that the patches still wait
// for the resources, a portion's first patches are empty ones, which fail while an earlier portion's last
// object is missing.
func (c content) split() []content {
	portions, size := []content{{}}, 0
	var waits []patch
	portionFor := func(item content) *content {
		if size += item.size(); size > maxSetBytes-roomToWait {
			if last := portions[len(portions)-1].resources; len(last) > 0 {
				waits = append(waits, newPatch(last[len(last)-1], fields{}))
			}
			portions, size = append(portions, content{}), item.size()
		}
		return &portions[len(portions)-1]
	}
	for _, resource := range c.resources {
		portion := portionFor(content{resources: []Resource{resource}})
		portion.resources = append(portion.resources, resource)
	}
	for _, p := range c.patches {
		portion := portionFor(content{patches: []patch{p}})
		if len(portion.patches) == 0 {
			portion.patches = slices.Clone(waits)
		}
		portion.patches = append(portion.patches, p)
	}
	return portions
}
