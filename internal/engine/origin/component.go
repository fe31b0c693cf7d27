package origin

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/origin/markup"
)

// written is a tag in one of the user's files. The tag is nil if only the file is certain.
type written struct {
	file original
	tag  *markup.Tag
	// props are what the tag was given, if the framework keeps that.
	props map[string]*string
}

// tagsBehind gives the user's tag that made an element, and then the tag of each component that holds the one before.
func (p Page) tagsBehind(ctx context.Context, page contract.Markup) []written {
	var files []original
	if page.OfAncestor {
		files = filesOf(p.scopesOf(ctx, page))
	} else if len(page.Uses) > 0 {
		return p.followUses(ctx, page)
	} else if found, isInHTML := p.inHTML(ctx, page); isInHTML {
		return []written{found}
	} else if page.Framework != "" {
		// A Svelte build keeps nothing of its components.
		files = p.componentFiles(ctx, page.Scripts)
	}
	if pair := p.findWithCaller(page.Elements, files); pair != nil {
		return pair
	} else if found := p.findAnywhere(page.Elements, files); found.tag != nil {
		return []written{found}
	}
	return nil
}

func filesOf(scopes []scope) (files []original) {
	for _, each := range scopes {
		files = withFile(files, each.file)
	}
	return files
}

func (p Page) followUses(ctx context.Context, page contract.Markup) (chain []written) {
	scopes := p.scopesOf(ctx, page)
	for i, within := range scopes {
		if within.lost {
			break
		} else if within.file.text == "" && chain == nil {
			continue
		}
		use := page.Uses[i]
		subject := markup.Subject{Elements: page.Elements, Component: i > 0, Props: use.Props, Complete: page.Framework == "react"}
		best := p.bestIn(within, subject)
		// In a React build, the owner is wrong for an element that a library copied, or got from a callback.
		if chain == nil && page.Framework == "react" && within.to > 0 && (i > 0 || best == nil) {
			if found := p.findAnywhere(page.Elements, filesOf(scopes)); found.tag != nil && found.tag.IsElement() {
				return []written{found}
			}
		}
		if best == nil {
			break
		}
		chain = append(chain, written{file: within.file, tag: onOneLine(within.file, best), props: use.Props})
		if chain[len(chain)-1].tag == nil {
			break
		}
	}
	return chain
}

// bestIn looks beyond the component's function too, since that may call another in its file.
func (p Page) bestIn(within scope, subject markup.Subject) []*markup.Tag {
	if within.tag != nil {
		return []*markup.Tag{within.tag}
	}
	tags := p.tagsOf(within.file)
	inFunction := slices.DeleteFunc(slices.Clone(tags), func(tag *markup.Tag) bool { return tag.Offset < within.from || tag.Offset > within.to })
	best, own := subject.Best(tags), subject.Best(inFunction)
	if own == nil {
		return best
	}
	ownScore, _ := subject.Fit(own[0])
	if bestScore, _ := subject.Fit(best[0]); bestScore > ownScore {
		return best
	}
	return own
}

// onOneLine gives the first of some tags if they share a line, and otherwise nil.
func onOneLine(file original, tags []*markup.Tag) *markup.Tag {
	if strings.Contains(file.text[tags[0].Offset:tags[len(tags)-1].Offset], "\n") {
		return nil
	}
	return tags[0]
}

// findAnywhere searches whole files for an element's own tag, or for a component that passes its attributes on.
func (p Page) findAnywhere(elements []contract.Element, files []original) written {
	var tags []*markup.Tag
	for _, file := range files {
		tags = append(tags, p.tagsOf(file)...)
	}
	if best := (markup.Subject{Elements: elements, Anywhere: true}).Best(tags); len(best) == 1 {
		for _, file := range files {
			if slices.Contains(p.tagsOf(file), best[0]) {
				return written{file: file, tag: best[0]}
			}
		}
	}
	return written{}
}

// findWithCaller finds an element that has some of its classes from its own tag, and the others from its component's.
func (p Page) findWithCaller(elements []contract.Element, files []original) (pair []written) {
	for _, file := range files {
		for _, tag := range p.tagsOf(file) {
			classes := tag.FixedClasses()
			if tag.IsElement() || len(classes) == 0 || !hasClasses(elements[0], classes) {
				continue
			}
			called := slices.DeleteFunc(slices.Clone(files), func(each original) bool { return fileComponent(each) != tag.Name })
			inner := p.findAnywhere(append([]contract.Element{withoutClasses(elements[0], classes)}, elements[1:]...), called)
			if inner.tag == nil || !takesClasses(inner) {
				continue
			} else if pair != nil {
				// Only the caller is in doubt.
				return slices.DeleteFunc(pair[:1], func(first written) bool { return first.tag != inner.tag })
			}
			pair = []written{inner, {file: file, tag: tag}}
		}
	}
	return pair
}

func withoutClasses(element contract.Element, classes []string) contract.Element {
	kept := slices.DeleteFunc(strings.Fields(element.Attributes["class"]), func(class string) bool { return slices.Contains(classes, class) })
	element.Attributes = maps.Clone(element.Attributes)
	element.Attributes["class"] = strings.Join(kept, " ")
	return element
}

func fileComponent(file original) string {
	return strings.TrimSuffix(path.Base(file.name), path.Ext(file.name))
}

func hasClasses(element contract.Element, classes []string) bool {
	own := strings.Fields(element.Attributes["class"])
	return !slices.ContainsFunc(classes, func(class string) bool { return !slices.Contains(own, class) })
}
