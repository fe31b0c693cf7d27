package browser

import (
	"context"
	"sort"
	"strings"
)

// findSecrets tells the page which of its pieces of text hold a secret, since only their neighbours show that of a split one.
// The page is never given the secrets, some of which may be for other sites.
func (v *visit) findSecrets(ctx context.Context, forPicture bool) error {
	if len(v.session.target.Secrets) == 0 {
		return nil
	}
	var pieces []string
	if err := v.tab.Call(ctx, &pieces, "listTextPieces", forPicture); err != nil || pieces == nil {
		return err
	}
	var text strings.Builder
	ends := make([]int, len(pieces))
	for i, piece := range pieces {
		text.WriteString(piece)
		ends[i] = text.Len()
	}
	runs := [][2]int{}
	for _, span := range v.session.secrets.Find(text.String()) {
		runs = append(runs, [2]int{sort.SearchInts(ends, span.Start+1), sort.SearchInts(ends, span.End)})
	}
	if forPicture {
		return v.tab.Call(ctx, nil, "maskSecrets", runs)
	}
	return v.tab.Call(ctx, nil, "noteSecrets", runs)
}
