package baseline

import (
	"slices"

	"github.com/koder-dev/koder-audit/internal/store"
)

// A script that crashes, a stylesheet that fails to load or a sign-in page makes findings disappear with nothing fixed.
// So a finding counts as gone only if its page has no error that it did not have when the finding was last seen.

// usualErrors are those that a page had when its entries were last checked. A page has no such record if they are just the
// warnings among its entries.
type usualErrors struct {
	Target string   `json:"target"`
	Errors []string `json:"errors"`
}

func isInputWarning(e *entry) bool { return e.Category == "" }

func warningsAmong(entries []*entry) []string {
	messages := []string{}
	for _, e := range entries {
		if isInputWarning(e) {
			messages = append(messages, e.Message)
		}
	}
	return messages
}

// errors lists what went wrong on the page in this run.
func (p *page) errors() []string {
	all := []string{}
	for _, each := range p.pairs {
		if isInputWarning(each.seen) {
			all = append(all, each.seen.Message)
		}
	}
	for _, message := range p.judged.Errors {
		all = append(all, withoutPorts(store.AsStored(message)))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// checkErrors makes the page inconclusive if it has a new error.
func (p *page) checkErrors(unmatched []*entry) {
	if p.usualErrors == nil {
		p.usualErrors = warningsAmong(p.entries)
	}
	added := missingFrom(p.usualErrors, p.errors())
	if len(added) == 0 {
		return
	}
	for _, e := range p.unseen(unmatched) {
		p.mayHide = true
		if rest := p.unchecked(e); rest == nil || len(rest.amounts()) < len(e.amounts()) {
			p.hidingError = added[0]
		}
	}
	p.inconclusive = true
}

func missingFrom(list, items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(list, item) })
}

// unseen gives the parts of the page's known findings that this run did not see, whether or not it looked.
func (p *page) unseen(unmatched []*entry) []*entry {
	all := slices.Clone(unmatched)
	for _, each := range p.pairs {
		if each.old == nil {
			continue
		}
		rest, amounts := *each.old, each.old.amounts()
		for c := range each.seen.amounts() {
			delete(amounts, c)
		}
		if rest.setAmounts(amounts); len(rest.At) > 0 {
			all = append(all, &rest)
		}
	}
	return slices.DeleteFunc(all, isInputWarning)
}

// renewedErrors gives the records for a file with these entries. An error that may hide a finding does not become usual.
func renewedErrors(old []usualErrors, pages *pages, entries []entry) []usualErrors {
	wasJudged := func(target string) bool { return pages.byKey[target] != nil && pages.byKey[target].judged.Target != "" }
	entriesOf := map[string][]*entry{}
	for i, e := range entries {
		entriesOf[e.Target] = append(entriesOf[e.Target], &entries[i])
	}
	records := slices.DeleteFunc(slices.Clone(old), func(record usualErrors) bool { return wasJudged(record.Target) })
	for _, p := range pages.list {
		switch warnings := warningsAmong(entriesOf[p.key]); {
		case !wasJudged(p.key) || len(warnings) == len(entriesOf[p.key]):
		case p.mayHide && len(missingFrom(p.usualErrors, warnings))+len(missingFrom(warnings, p.usualErrors)) > 0:
			records = append(records, usualErrors{p.key, p.usualErrors})
		case !p.mayHide && len(missingFrom(warnings, p.errors())) > 0:
			records = append(records, usualErrors{p.key, p.errors()})
		}
	}
	return records
}
