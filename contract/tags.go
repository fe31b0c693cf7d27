package contract

import "slices"

// Tag names a part of an app's behaviour, or of a driver's. A scenario that needs one which is not declared is skipped.
type Tag string

// TagCore is mandatory: pages, text, forms, buttons, lists, navigate, submit and showMessage.
const (
	TagCore             Tag = "core"
	TagKanban           Tag = "kanban"
	TagChart            Tag = "chart"
	TagTabs             Tag = "tabs"
	TagDetail           Tag = "detail"
	TagSummary          Tag = "summary"
	TagFormulas         Tag = "formulas"
	TagRowActions       Tag = "rowActions"
	TagCascadeRename    Tag = "cascadeRename"
	TagTheme            Tag = "theme"
	TagMultiUser        Tag = "auth:multiUser"
	TagSelfRegistration Tag = "auth:selfRegistration"
	TagOwnership        Tag = "auth:ownership"
	TagSubmit           Tag = "action:submit"
	TagUpdate           Tag = "action:update"
	TagDelete           Tag = "action:delete"
	TagNavigate         Tag = "action:navigate"
	TagShowMessage      Tag = "action:showMessage"
	TagRecordNav        Tag = "action:recordNav"
)

// These name behaviour that ODS defines, and for which it has no tag.
const (
	TagCopyRows   Tag = "action:copyRows"
	TagMarkdown   Tag = "text:markdown"
	TagPastOffset Tag = "default:pastOffset"
	TagAnyForm    Tag = "visibleWhen:anyForm"
)

// Each of these needs one of the optional interfaces, such as ConfirmDriver.
const (
	TagConfirm    Tag = "confirm"
	TagSearch     Tag = "search"
	TagListView   Tag = "list:view"
	TagListFilter Tag = "list:filter"
	TagListSort   Tag = "list:sort"
	TagRowTap     Tag = "list:rowTap"
	TagToggle     Tag = "list:toggle"
	TagFormView   Tag = "form:view"
	TagKanbanView Tag = "kanban:view"
	TagChartView  Tag = "chart:view"
	TagHelp       Tag = "help"
	TagTour       Tag = "tour"
)

// These name what this project defines, and ODS does not.
const (
	// TagRefusals promises an error for input aimed at something that the user cannot see or use.
	TagRefusals Tag = "driver:refusals"
	// TagReset promises that Reset leaves the app as a new mount would.
	TagReset Tag = "driver:reset"
	// TagClickTab promises ClickTab.
	TagClickTab Tag = "driver:clickTab"
	// TagSeededIDs promises the same ids after each mount with the same seed.
	TagSeededIDs Tag = "driver:seededIds"
	// TagClock promises that SetClock also decides the times that are stored.
	TagClock Tag = "driver:clock"
	// TagDefaultAfterSubmit promises that a cleared form has its defaults again.
	TagDefaultAfterSubmit Tag = "default:afterSubmit"
)

// Tags returns the tags that ODS itself has. It never grows, since drivers declare it as theirs.
func Tags() []Tag {
	return []Tag{
		TagCore, TagKanban, TagChart, TagTabs, TagDetail, TagSummary, TagFormulas, TagRowActions, TagCascadeRename, TagTheme,
		TagMultiUser, TagSelfRegistration, TagOwnership,
		TagSubmit, TagUpdate, TagDelete, TagNavigate, TagShowMessage, TagRecordNav,
	}
}

// AllTags returns every tag. Later releases may add more.
func AllTags() []Tag {
	return slices.Concat(Tags(), []Tag{
		TagCopyRows, TagMarkdown, TagPastOffset, TagAnyForm,
		TagConfirm, TagSearch, TagListView, TagListFilter, TagListSort, TagRowTap, TagToggle, TagFormView, TagKanbanView, TagChartView, TagHelp, TagTour,
		TagRefusals, TagReset, TagClickTab, TagSeededIDs, TagClock, TagDefaultAfterSubmit,
	})
}
