package audits

// It has no check, since the engine compares whole targets with their snapshots.
var _ = register(Rule{
	ID: "snapshot-changed", Severity: Error,
	Summary: "The layout differs from its snapshot.",
	Doc: "Under `--snapshots`, a box has moved, changed size, appeared or vanished, by more than `--tolerance`. The elements that\n" +
		"moved with it are listed as related. In the example, the snapshot was taken of the passing page.",
	Hint: "undo the change, or accept it with --update-snapshots",
	Example: Example{
		Failing: `<button style="width: 160px">Save</button>`,
		Passing: `<button style="width: 120px">Save</button>`,
	},
})
