package plan

// Selector is a CSS selector in the user's settings.
type Selector struct {
	Text string
	// Place is such as "koder.toml:7".
	Place string
	// Allows is set for that of an allowance. Any other is a step's.
	Allows bool
}
