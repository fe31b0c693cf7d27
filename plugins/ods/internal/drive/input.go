package drive

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// within lists the nodes with a role that show in any of the holders.
func within(holders []*ui.Node, role ui.Role) (found []*ui.Node) {
	for _, holder := range holders {
		found = append(found, holder.Shown(role)...)
	}
	return found
}

func named(nodes []*ui.Node, name string) []*ui.Node {
	return slices.DeleteFunc(nodes, func(node *ui.Node) bool { return node.Name != name })
}

func labelled(nodes []*ui.Node, label string) []*ui.Node {
	return slices.DeleteFunc(nodes, func(node *ui.Node) bool { return node.Text != label })
}

// click presses the first control that find gives, and answers each confirmation that follows.
func (d *Driver) click(ctx context.Context, what string, find func(screen *ui.Node) []*ui.Node) error {
	screen, err := d.read(ctx)
	if err != nil {
		return err
	}
	controls := find(screen)
	if len(controls) == 0 {
		return fmt.Errorf("the page %q shows no %s", screen.First(ui.Page).Name, what)
	}
	for control := controls[0]; control != nil; control = d.answer(screen.First(ui.Dialog, "confirm")) {
		if err := d.frontend.Press(ctx, control); err != nil {
			return err
		}
		if screen, err = d.read(ctx); err != nil {
			return err
		}
	}
	return nil
}

// answer gives the control to press in a prompt, and nil if there is no prompt.
func (d *Driver) answer(prompt *ui.Node) *ui.Node {
	if prompt == nil {
		return nil
	}
	if d.prompts = append(d.prompts, prompt.First(ui.Value).Says()); d.declines {
		return prompt.First(ui.Link, "close")
	}
	return prompt.First(ui.Link, "ok")
}

// AnswerConfirms implements contract.ConfirmDriver.
func (d *Driver) AnswerConfirms(_ context.Context, accept bool) error {
	d.declines = !accept
	return nil
}

// ConfirmPrompts implements contract.ConfirmDriver.
func (d *Driver) ConfirmPrompts(context.Context) ([]string, error) {
	return slices.Clone(d.prompts), nil
}

// ClickButton implements contract.Driver.
func (d *Driver) ClickButton(ctx context.Context, label string, occurrence int) error {
	what := fmt.Sprintf("button %q", label)
	if occurrence != 0 {
		what += fmt.Sprintf(" at occurrence %d", occurrence)
	}
	return d.click(ctx, what, func(screen *ui.Node) []*ui.Node {
		if buttons := labelled(within(screen.Shown(ui.Button), ui.Action), label); occurrence >= 0 && occurrence < len(buttons) {
			return buttons[occurrence:]
		}
		return nil
	})
}

// ClickRowAction implements contract.Driver.
func (d *Driver) ClickRowAction(ctx context.Context, source, rowID, label string) error {
	return d.click(ctx, fmt.Sprintf("action %q on the row %q of %q", label, rowID, source), func(screen *ui.Node) []*ui.Node {
		rows := append(within(named(screen.Shown(ui.List), source), ui.Row), within(named(screen.Shown(ui.Kanban), source), ui.Card)...)
		return labelled(within(named(rows, rowID), ui.Action), label)
	})
}

// ClickMenuItem implements contract.Driver.
func (d *Driver) ClickMenuItem(ctx context.Context, label string) error {
	return d.click(ctx, fmt.Sprintf("menu item %q", label), func(screen *ui.Node) []*ui.Node {
		return labelled(within(screen.Shown(ui.Menu), ui.Link), label)
	})
}

// ClickTab implements contract.Driver.
func (d *Driver) ClickTab(ctx context.Context, label string) error {
	return d.click(ctx, fmt.Sprintf("tab %q", label), func(screen *ui.Node) []*ui.Node { return labelled(screen.Shown(ui.Tab), label) })
}

// DragCard implements contract.Driver.
func (d *Driver) DragCard(ctx context.Context, source, rowID, status string) error {
	screen, err := d.read(ctx)
	if err != nil {
		return err
	}
	for _, board := range named(screen.Shown(ui.Kanban), source) {
		grips, columns := within(named(board.Shown(ui.Card), rowID), ui.Grip), named(board.Shown(ui.Column), status)
		if len(grips) > 0 && len(columns) > 0 {
			return d.frontend.Drag(ctx, grips[0], columns[0])
		}
	}
	return fmt.Errorf("the page %q shows no board of %q with the card %q and the column %q", screen.First(ui.Page).Name, source, rowID, status)
}

// FillField implements contract.Driver.
func (d *Driver) FillField(ctx context.Context, name string, value contract.FieldValue, formID string) error {
	screen, err := d.read(ctx)
	if err != nil {
		return err
	}
	forms, page := screen.Shown(ui.Form), screen.First(ui.Page).Name
	if formID != "" {
		if forms = named(forms, formID); len(forms) == 0 {
			return fmt.Errorf("the page %q shows no form %q", page, formID)
		}
	} else if len(forms) > 1 {
		return fmt.Errorf("the page %q shows %d forms: give the formId of the field %q", page, len(forms), name)
	}
	fields := named(within(forms, ui.Field), name)
	if len(fields) == 0 {
		return fmt.Errorf("the page %q shows no field %q", page, name)
	}
	return d.fill(ctx, fields[0], spec.Text(value))
}

func (d *Driver) fill(ctx context.Context, field *ui.Node, text string) error {
	if box := field.First(ui.Check); box != nil {
		return d.tick(ctx, field.Name, box, text)
	}
	if options := field.Shown(ui.Option); len(options) > 0 {
		if options = named(options, text); len(options) == 0 {
			return fmt.Errorf("the field %q offers no option %q", field.Name, text)
		}
		return d.frontend.Press(ctx, options[0])
	}
	input := field.First(ui.Input)
	if input == nil {
		return fmt.Errorf("the field %q is read-only", field.Name)
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	for _, char := range text {
		if unicode.IsControl(char) && char != '\t' && (char != '\n' || input.Name != "multiline") {
			return fmt.Errorf("the character %q cannot be typed into the field %q", char, field.Name)
		}
	}
	return d.frontend.Type(ctx, input, text)
}

func (d *Driver) tick(ctx context.Context, name string, box *ui.Node, text string) error {
	switch {
	case text != "true" && text != "false":
		return fmt.Errorf("the field %q is a checkbox: give it true or false, not %q", name, text)
	case text != strconv.FormatBool(box.On):
		return d.frontend.Press(ctx, box)
	case !box.Unset:
		return nil
	}
	// To set an untouched box to false, tick it and clear it.
	if err := d.frontend.Press(ctx, box); err != nil {
		return err
	}
	return d.frontend.Press(ctx, box)
}
