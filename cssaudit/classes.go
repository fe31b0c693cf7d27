package cssaudit

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/markup"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
	"github.com/koder-dev/koder-audit/cssaudit/internal/utility"
)

// classSheet is the CSS that a file's utility classes stand for, so that they are judged as declarations are.
type classSheet struct {
	*file
	// lines has the class behind each line of the CSS.
	lines      []heightClass
	exemptions []exemption
	// judged counts the class lists that were read.
	judged int
}

type heightClass struct {
	syntax.Span
	utility.Height
	list *markup.ClassList
	// context is set on a copy that is there only to override others.
	context bool
}

const (
	classHint = "use the same height in dvh, such as h-dvh for h-screen, which shrinks when the URL bar shows"
	// maxHeights bounds the classes of one element, each of which is compared with the others.
	maxHeights = 100
)

var (
	classPattern  = regexp.MustCompile(`\S+`)
	sizingClass   = regexp.MustCompile(`(?:^|[\s:!-])h-\S`)
	dynamicHeight = regexp.MustCompile(`(?:^|[^\w-])height\W[^;,]*\d[ds]vh`)
)

// readClasses gives nil for a file with no classes.
func readClasses(ctx context.Context, text string, document *markup.Document, isScript bool, r rule) (*classSheet, error) {
	if len(document.Classes) == 0 {
		return nil, nil
	}
	sheet := &classSheet{}
	for _, at := range document.Comments {
		comment := strings.TrimSuffix(strings.TrimPrefix(text[at.Start:at.End], "<!--"), "-->")
		if reference, isExemption := exemptionIn(comment); isExemption {
			sheet.exemptions = append(sheet.exemptions, exemption{at, reference})
		}
	}
	var css strings.Builder
	for i := range document.Classes {
		list := &document.Classes[i]
		// A page's other classes are no check of it: their CSS is in a file that may not have been given.
		if isScript || slices.ContainsFunc(list.Parts, func(part markup.Classes) bool { return sizingClass.MatchString(text[part.Start:part.End]) }) {
			sheet.judged++
		}
		if !dynamicHeight.MatchString(list.Style) {
			for _, classes := range combinations(text, list) {
				sheet.write(&css, classes)
			}
		}
	}
	var err error
	sheet.file, err = readFile(ctx, ".css", strings.NewReader(css.String()), r)
	return sheet, err
}

// combinations gives the heights that always apply, and then those of each conditional part together with them.
func combinations(text string, list *markup.ClassList) [][]heightClass {
	all := [][]heightClass{nil}
	for _, part := range list.Parts {
		var heights []heightClass
		for _, at := range classPattern.FindAllStringIndex(text[part.Start:part.End], -1) {
			span := syntax.Span{Start: part.Start + at[0], End: part.Start + at[1]}
			if height, ok := utility.ParseHeight(text[span.Start:span.End]); ok {
				heights = append(heights, heightClass{Span: span, Height: height, list: list})
			}
		}
		if !part.Conditional {
			all[0] = append(all[0], heights...)
		} else if len(heights) > 0 {
			all = append(all, heights)
		}
	}
	for i := 1; i < len(all); i++ {
		for _, always := range all[0][:min(len(all[0]), maxHeights)] {
			always.context = true
			all[i] = append(all[i], always)
		}
	}
	return all
}

// write gives each class a line. Of two with the same variants the later wins, as tailwind-merge has it.
func (s *classSheet) write(css *strings.Builder, classes []heightClass) {
	slices.SortFunc(classes, func(a, b heightClass) int { return a.Start - b.Start })
	slices.SortStableFunc(classes, func(a, b heightClass) int { return utility.Compare(a.Height, b.Height) })
	element := len(s.lines)
	for _, class := range classes {
		rule := fmt.Sprintf(".e%d-%x { height: %s", element, class.State, class.Value)
		if class.Important {
			rule += " !important"
		}
		fmt.Fprintln(css, strings.Join(append(slices.Clone(class.AtRules), rule), " { "), strings.Repeat("}", len(class.AtRules)+1))
		s.lines = append(s.lines, class)
	}
}

// addClasses moves what was found in a file's class sheet to the classes themselves.
func (f *file) addClasses(result *Result, found []Finding, screenIsDynamic bool) {
	result.Judged += f.classes.judged
	for _, e := range f.classes.exemptions {
		if e.reference == "" {
			result.Findings = append(result.Findings, f.placed(emptyExemption(), e.Start))
		}
	}
	for _, finding := range found {
		class := f.classes.lines[finding.Line-1]
		name := f.text[class.Start:class.End]
		// Libraries set many heights from variables that only a script defines.
		unknowable := finding.Kind == Undecided && !strings.Contains(class.Value, "vh")
		if class.context || finding.Kind == Warning || unknowable || screenIsDynamic && strings.Contains(name, "h-screen") {
			continue
		}
		finding.Class, finding.Selector = syntax.Excerpt(name, 300), syntax.Excerpt(class.list.Element+"."+name, 300)
		finding.Message = "with the class " + finding.Class + ", " + finding.Message
		if finding.Kind == Fault {
			finding.Kind, finding.Hint = Warning, classHint
		}
		if finding.Reference = f.classAllowedBy(class); finding.Reference != "" {
			finding.Kind = Exempt
		}
		result.Findings = append(result.Findings, f.placed(finding, class.Start))
	}
}

// classAllowedBy looks on the lines of the start tag, and on a line of its own above, since HTML has no comments in a tag.
func (f *file) classAllowedBy(class heightClass) string {
	line := f.index().Line
	first, last := line(class.list.Start), line(class.list.End-1)
	for _, e := range f.classes.exemptions {
		if e.reference == "" || line(e.End-1) < first-1 || line(e.Start) > last {
			continue
		}
		before := f.text[strings.LastIndexAny(f.text[:e.Start], "\r\n")+1 : e.Start]
		if line(e.Start) >= first || strings.Trim(before, " \t{") == "" {
			return e.reference
		}
	}
	return ""
}

// redefinesScreen reports whether a file gives h-screen a height that follows the URL bar, as many projects do.
func (f *file) redefinesScreen() bool {
	return slices.ContainsFunc(f.sheet.Declarations, func(d *syntax.Declaration) bool {
		for block := d.Block; block != nil; block = block.Parent {
			if d.Property == "--height-screen" || d.Property == "height" && !block.Inline && strings.Contains(block.Prelude, "h-screen") {
				return dynamicHeight.MatchString("height:" + d.Value)
			}
		}
		return false
	})
}
