package match

// Bijection pairs expected ids with actual ones, one to one. The zero value is empty and ready. Where similar members of a
// set allow several pairings, it keeps the first that fits.
type Bijection struct {
	actualOf, expectedOf map[string]string
	trail                []binding
}

type binding struct{ expected, actual string }

// bind pairs two ids, unless either has another partner.
func (b *Bijection) bind(expected, actual string) bool {
	if partner, bound := b.actualOf[expected]; bound {
		return partner == actual
	}
	if _, taken := b.expectedOf[actual]; taken {
		return false
	}
	if b.actualOf == nil {
		b.actualOf, b.expectedOf = map[string]string{}, map[string]string{}
	}
	b.actualOf[expected], b.expectedOf[actual] = actual, expected
	b.trail = append(b.trail, binding{expected, actual})
	return true
}

func (b *Bijection) mark() int { return len(b.trail) }

func (b *Bijection) undo(mark int) {
	for _, made := range b.trail[mark:] {
		delete(b.actualOf, made.expected)
		delete(b.expectedOf, made.actual)
	}
	b.trail = b.trail[:mark]
}
