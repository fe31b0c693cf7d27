package repair

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
	"github.com/koder-dev/koder-audit/internal/engine/repair/remedy"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/patch"
)

// diagnosis is a cause, placed in the user's code.
type diagnosis struct {
	source report.Source
	origin *report.Origin
}

func (d *diagnosis) explain(f *report.Finding) {
	f.SetSource(new(d.source))
	f.Origin = cmp.Or(d.origin, f.Origin)
}

// written is a declaration as the browser was given it, and its place in the user's files.
type written struct {
	contract.Declaration
	place report.Source
}

// locate must be called on the unchanged page. It gives the zero value if the renderer does not know the declaration.
func (s *search) locate(ctx context.Context, node geometry.NodeID, property string) written {
	ctx, cancel := supervisor.Limit(ctx, s.Rules.Timeout)
	defer cancel()
	inspector, able := s.session.(contract.Inspector)
	if !able || property == "" {
		return written{}
	}
	if property == "text-wrap-mode" {
		property = "white-space"
	}
	details, err := inspector.Inspect(ctx, []geometry.NodeID{node}, []string{property})
	if err != nil || len(details) == 0 || len(details[0].Declarations) == 0 {
		return written{}
	}
	declaration := details[0].Declarations[0]
	return written{declaration, *s.code().Source(ctx, node, declaration)}
}

// diagnose says what a remedy that has worked shows to be the cause.
func (s *search) diagnose(ctx context.Context, r remedy.Remedy) (d diagnosis, err error) {
	present, err := s.restore(ctx)
	if err != nil {
		return d, err
	}
	node, class := present(r.Element.ID), ""
	if blamed, isDeclared := r.Blamed(); isDeclared {
		d.source = s.locate(ctx, node, r.Blames).place
		d.source.Declaration = cmp.Or(d.source.Declaration, r.Blames+": "+blamed.Value)
		if blamed.Rule == nil && d.source.Line == 0 {
			// A script has set the style attribute, so the element's origin is the nearest thing to a place.
			d.source.File = ""
		}
		if remedy.IsUtility(blamed.Rule) {
			class = blamed.Rule.Class
		}
	} else {
		if e, hasRule := inRule(r); hasRule {
			d.source = s.locate(ctx, node, e.anchor.property).place
		}
		d.source.Declaration = cmp.Or(r.Default, strings.Join(r.Declarations, "; "))
	}
	limited, cancel := supervisor.Limit(ctx, s.Rules.Timeout)
	defer cancel()
	d.origin = s.code().Origin(limited, node, class)
	// Where the whole page has to make room for something, it is that thing which the user will look for.
	if cover, isCovered := s.fault.Cover(); isCovered && r.Element.Is(geometry.Body) {
		d.origin = cmp.Or(s.code().Origin(limited, present(cover), ""), d.origin)
	}
	if d.source.File == "" && d.origin != nil {
		d.source.File, d.source.Line, d.source.Column = d.origin.File, d.origin.Line, d.origin.Column
	}
	hide := s.Where.Secrets.Hide
	d.source.File, d.source.Declaration = cmp.Or(d.source.File, s.Where.Target), hide(d.source.Declaration)
	d.source.Cause, d.source.Selector = r.Cause(), hide(causeSelector(r))
	return d, nil
}

// editsFor lists the ways to write a remedy, the most natural first. A library's rule is overridden, and not changed.
func (s *search) editsFor(ctx context.Context, r remedy.Remedy) (edits []edit, err error) {
	present, err := s.restore(ctx)
	if err != nil {
		return nil, err
	}
	if e, possible := inRule(r); possible {
		place := s.locate(ctx, present(r.Element.ID), e.anchor.property).place
		if patch.Ownership(place.File).Kind != patch.Vendored {
			if edits = []edit{e}; e.rule.Matches == 1 {
				return edits, nil
			}
		}
	}
	added := newRule(r, s.fault)
	if !hasGeneratedClass(added.selector) {
		added.anchor = s.ownSheet(ctx, r.Element, present)
	}
	// The elements beside it may have the same fault, and show it only once this one is out of their way.
	for _, selector := range slices.Compact([]string{added.selector, position.ReplaceAllString(added.selector, "")}) {
		for _, important := range []bool{false, true} {
			added.selector, added.important = selector, important
			edits = append(edits, added)
		}
	}
	return edits, nil
}

var (
	className = regexp.MustCompile(`\.((?:\\.|[\w-])+)`)
	// builtClass has the shapes that CSS modules and CSS-in-JS libraries give their classes.
	builtClass = regexp.MustCompile(`^(?:css|sc|jss|svelte|emotion|astro)-|^_\w+_[\w-]{4,}|__[\w-]{5}$`)
)

// hasGeneratedClass is true for a selector that the next build may break, and that therefore belongs in no file.
func hasGeneratedClass(selector string) bool {
	return slices.ContainsFunc(className.FindAllStringSubmatch(selector, -1), func(match []string) bool {
		return builtClass.MatchString(match[1]) || generatedid.Is(match[1])
	})
}

// maxSheetsAsked bounds the search for a stylesheet of the user's own.
const maxSheetsAsked = 12

// ownSheet finds a declaration in a stylesheet that the user writes, and whose rules can reach an element.
func (s *search) ownSheet(ctx context.Context, target *remedy.Element, present func(geometry.NodeID) geometry.NodeID) anchor {
	scope, _ := scopeOf(target.Selector)
	asked := map[int]bool{}
	for _, e := range append([]*remedy.Element{target}, s.elements...) {
		for _, property := range remedy.Properties {
			at := anchor{e, property}
			if its, _ := scopeOf(e.Selector); its != scope || at.rule() == nil || asked[at.rule().Sheet] || len(asked) == maxSheetsAsked {
				continue
			}
			asked[at.rule().Sheet] = true
			// A module or a component gives its selectors a meaning of its own.
			if place := s.locate(ctx, present(e.ID), property).place; place.Line > 0 && !scopedFile.MatchString(place.File) && patch.Ownership(place.File).Kind == patch.Own {
				return at
			}
		}
	}
	return anchor{}
}

var scopedFile = regexp.MustCompile(`(?i)\.(?:module\.\w+|vue|svelte|astro)$`)

// describe gives an edit as the report has it.
func (s *search) describe(ctx context.Context, e edit) (fix report.Fix, err error) {
	present, err := s.restore(ctx)
	if err != nil {
		return fix, err
	}
	hide := s.Where.Secrets.Hide
	fix = report.Fix{Selector: hide(e.selector), Within: hide(e.scope()), Media: e.media, NewRule: e.rule == nil}
	for _, declaration := range e.declarations() {
		fix.Declarations = append(fix.Declarations, hide(declaration))
	}
	if e.anchor.rule() == nil {
		return fix, nil
	}
	node := present(e.anchor.element.ID)
	if at := s.locate(ctx, node, e.anchor.property); at.place.Line > 0 {
		fix.File, fix.Line, fix.Column, fix.Anchor = at.place.File, at.place.Line, at.place.Column, hide(at.Name+": "+at.Value)
	}
	if e.rule == nil || e.media != "" {
		return fix, nil
	}
	for _, property := range e.Sets() {
		longhand := cmp.Or(map[string]string{"white-space": "text-wrap-mode", "overflow": "overflow-y"}[property], property)
		// "all: unset" sets every property without naming one.
		if declared := e.Element.Declared[longhand]; declared.Rule != nil && declared.Rule.Key == e.rule.Key && !slices.Contains([]string{"unset", "initial", "revert"}, declared.Value) {
			if old := s.locate(ctx, node, longhand); strings.EqualFold(old.Name, property) {
				fix.Replaces = append(fix.Replaces, hide(old.Name+": "+old.Value))
			}
		}
	}
	return fix, nil
}
