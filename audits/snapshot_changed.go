package audits

// It has no check, since the run loop compares whole targets with their snapshots.
var _ = register(Rule{
	ID: "snapshot-changed", Severity: Error,
	Summary: "The layout differs from its snapshot.",
	Doc: "Under `--snapshots`, a box has moved, changed size, appeared or vanished, by more than `--tolerance`. What it\n" +
		"carried or pushed along is listed as related.",
	Hint: "undo the change, or accept it with --update-snapshots",
})
