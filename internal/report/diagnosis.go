package report

// Cause says what an experiment showed about a Source.
type Cause string

const (
	// Guessed means that no experiment was made, or that none gave an answer.
	Guessed Cause = ""
	// Declared means that the finding goes when this declaration is changed.
	Declared Cause = "declaration"
	// Missing means that the finding goes when a declaration is added. Source.Declaration is then the one that is
	// missing, and the position is that of a declaration in the rule that lacks it, if there is such a rule.
	Missing Cause = "missing"
	// BrowserDefault means that Source.Declaration is the browser's own. The position is as for Missing.
	BrowserDefault Cause = "browser-default"
)

// Origin is the markup or component, in the user's own files, that made the element to blame.
type Origin struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Component is its name, if that is known.
	Component string `json:"component,omitempty"`
	// Class is the utility class to blame, if there is one.
	Class string `json:"class,omitempty"`
}

// Fix is a change to one CSS rule.
type Fix struct {
	// Selector is that of the rule, as the browser has it.
	Selector string `json:"selector"`
	// Declarations are set in the rule, such as "min-width: 0".
	Declarations []string `json:"declarations"`
	// Replaces holds the declarations of the rule that these take the place of, as they are written.
	Replaces []string `json:"replaces,omitempty"`
	// Media, if it is set, is a media query such as "(max-width: 767px)". The rule then stays as it is, and the
	// declarations go into a copy of it that follows it, inside @media.
	Media string `json:"media,omitempty"`
	// NewRule is set when no rule is changed, and a new one goes at the end of a stylesheet.
	NewRule bool `json:"newRule,omitempty"`
	// Within is the selector of the shadow host or frame in whose styles the rule belongs, if it is not for the page itself.
	Within string `json:"within,omitempty"`
	// File, Line and Column give the start of a declaration in the rule, or for a new rule, of any declaration in the
	// stylesheet. File is empty and Line is 0 if there is no such place.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Anchor is the declaration at that place, as the browser was given it.
	Anchor string `json:"anchor,omitempty"`
	// Verified is set when the change was tried on this finding's page, in every layout that has the finding.
	Verified bool `json:"verified"`
	// CutShort is set when it is not verified only because the time ran out. It held in every layout that was tried.
	CutShort bool `json:"cutShort,omitempty"`
	// Picture shows the place of the finding's picture, with the change made.
	Picture *Picture `json:"picture,omitempty"`
}

// Guess is the source that geometry alone suggested. Fingerprints and baselines use it, since it does not depend on
// how far the experiments got.
func (f Finding) Guess() *Source {
	switch {
	case f.Suspect == nil:
		return f.Source
	case *f.Suspect == Source{}:
		return nil
	}
	return f.Suspect
}

// SetSource replaces the source, and keeps the guess.
func (f *Finding) SetSource(source *Source) {
	guess := f.Guess()
	if guess == nil {
		guess = &Source{}
	}
	f.Source, f.Suspect = source, guess
}
