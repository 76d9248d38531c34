package syncset

import (
	"encoding/json"
)

// ClientSideLimit is the most that client-side apply can manage, since it keeps a copy of the whole
// object in an annotation.
const ClientSideLimit = 256 << 10

// roomToProcess allows for the parameters' values, and for the set's other annotations.
const roomToProcess = 1 << 10

// TooLargeForClientSide names the sets that `oc apply` can write only with --server-side.
func TooLargeForClientSide(sets []Set) (names []string) {
	for _, set := range sets {
		// kubectl escapes <, > and & in its copy, as Marshal does.
		if text, err := json.Marshal(set); err == nil && len(text)+roomToProcess > ClientSideLimit {
			names = append(names, set.Name)
		}
	}
	return names
}
