package app

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
)

// Configure takes the option "shuffle", whose text seeds the choices that ODS leaves open: the ids, the order of
// unsorted rows, and whether a default that shows follows the clock. Without it, nothing changes.
func (h *Host) Configure(renderer string, settings contract.Settings) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if seed, given := settings.Options["shuffle"]; given {
		// With its name, each renderer makes other choices, which parity must allow.
		h.shuffle = renderer + " " + seed
	}
}

// idLength is that of ODS's own ids.
const idLength = 15

// newID gives ascending ids, unless they are shuffled.
func (a *app) newID() string {
	a.serial++
	if a.host.shuffle != "" {
		sum := sha256.Sum256(fmt.Appendln(nil, a.host.shuffle, a.AppName, a.host.seed, a.serial))
		return hex.EncodeToString(sum[:])[:idLength]
	}
	hash := fnv.New32a()
	fmt.Fprint(hash, a.host.seed, a.serial)
	return fmt.Sprintf("%08d-%08x", a.serial, hash.Sum32())
}

// store adds a row at the end, or else at a place that depends neither on its age nor on the order of the ids.
func (a *app) store(table string, added *row) {
	rows, at := a.tables[table], len(a.tables[table])
	if a.host.shuffle != "" {
		rank := func(r *row) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(a.host.shuffle+r.id()))) }
		at, _ = slices.BinarySearchFunc(rows, rank(added), func(r *row, wanted string) int { return strings.Compare(rank(r), wanted) })
	}
	a.tables[table] = slices.Insert(rows, at, added)
}
