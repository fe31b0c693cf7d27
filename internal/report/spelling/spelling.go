// Package spelling finds the word that a user probably meant.
package spelling

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest names the closest known word, or else lists them all.
func Suggest(word string, known []string) string {
	if meant := Nearest(word, known); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return "use one of " + strings.Join(known, ", ")
}

// Nearest is empty if no known word is close.
func Nearest(word string, known []string) (meant string) {
	bare := strings.NewReplacer("-", "", "_", "", " ", "")
	word = bare.Replace(strings.ToLower(word))
	best := max(2, len(word)/3) + 1
	for _, each := range known {
		if distance := levenshtein.ComputeDistance(word, bare.Replace(strings.ToLower(each))); distance < min(best, len(each)) {
			meant, best = each, distance
		}
	}
	return meant
}
