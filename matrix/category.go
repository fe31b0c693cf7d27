package matrix

// Category is a family of rules.
type Category string

// The categories.
const (
	Overflow   Category = "A"
	Overlap    Category = "B"
	Proportion Category = "C"
	Collision  Category = "D"
	Reach      Category = "E"
	Content    Category = "F"
	Input      Category = "G"
)

// Categories returns those that are checked unless the user chooses others.
func Categories() []Category {
	return []Category{Overflow, Overlap, Proportion, Collision, Reach, Content}
}

// AllCategories adds those that are off unless they are asked for.
func AllCategories() []Category { return append(Categories(), Input) }

var categoryNames = map[Category]string{
	Overflow: "viewport overflow", Overlap: "browser and system UI overlap", Proportion: "decorative proportion",
	Collision: "decorative collision", Reach: "scrolling and reachability", Content: "content", Input: "keyboard and touch",
}

// Name is such as "viewport overflow". It is empty for an unknown category.
func (c Category) Name() string { return categoryNames[c] }

// Title is the category's name with its letter, such as "viewport overflow (A)". An unknown category has only its letter.
func (c Category) Title() string {
	if name, known := categoryNames[c]; known {
		return name + " (" + string(c) + ")"
	}
	return string(c)
}
