// Package stories is what the engine and the built-in browsers say to each other about a story of Storybook.
package stories

import "github.com/koder-dev/koder-audit/contract"

const (
	// Capability means that a renderer takes the two steps and answers AskSettings.
	Capability contract.Capability = "storybook"
	// AwaitStory waits until the story is drawn and its play function has ended. It fails if either has thrown.
	AwaitStory contract.Action = "wait-for-story"
	// AwaitSettings waits only until Storybook has loaded the story's file.
	AwaitSettings contract.Action = "wait-for-story-settings"
	// Manager is a notice that the page is Storybook's own interface, which shows a story in a frame.
	Manager contract.NoticeKind = "storybook-manager"
)

// AskSettings follows AwaitSettings.
var AskSettings = contract.Probe[struct{}, Settings]{Name: "storySettings", Needs: Capability}

// Settings are those that Storybook has for one story.
type Settings struct {
	// Unreadable is set when the page has drawn a story, and does not have Storybook's scripting interface.
	Unreadable bool
	// Story is chosen by the story or its component, and Project by .storybook/preview. Either may be nil.
	Story, Project *Choice
	// Viewports are those that the project defines, by name.
	Viewports map[string]Viewport
}

// Choice names a viewport.
type Choice struct {
	Name    string
	Rotated bool
}

// Viewport has CSS lengths, and a Type such as "mobile".
type Viewport struct{ Width, Height, Type string }
