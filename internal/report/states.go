package report

import "strings"

// DiscoveredPrefix starts the name of each layout state that --discover finds.
const DiscoveredPrefix = "open "

// SeemsDiscovered reports whether a layout state is named as --discover names them. A declared state can be too.
func SeemsDiscovered(state string) bool { return strings.HasPrefix(state, DiscoveredPrefix) }
