version: 1
app: apps/signup.json
scenarios:
  - name: message/follows-a-submit
    checks: A showMessage after a submit shows its text.
    definedBy: ods
    source: "schema: showMessage"
    app: apps/notes.json
    steps:
      - fill: {title: Buy oars}
      - clickButton: Save
      - expectMessage: {text: Noted}

  - name: message/shows-again
    checks: A message shows each time that its action runs, even if its text is the same as before.
    definedBy: ods
    source: "schema: showMessage"
    since: 2
    app: apps/notes.json
    steps:
      - fill: {title: Buy oars}
      - clickButton: Save
      # Where a failed submit has a message of its own, the next one can be told from the first.
      - fill: {body: No title yet}
      - clickButton: Save
      - fill: {title: Buy rope}
      - clickButton: Save
      - expectMessage: {text: Noted}

  - name: message/keeps-its-level
    checks: A message is shown at its level, which is info by default.
    definedBy: ods
    source: "spec: Actions"
    needs: [action:showMessage]
    app: apps/messages.json
    steps:
      - clickButton: Success
      - expectMessage: {text: A message of success, level: success}
      - clickButton: Warning
      - expectMessage: {text: A message of warning, level: warning}
      - clickButton: Error
      - expectMessage: {text: A message of error, level: error}
      - clickButton: Info
      - expectMessage: {text: A message of info, level: info}
      - clickButton: Plain
      - expectMessage: {text: No level, level: info}

  - name: chain/runs-in-order
    checks: A button's actions run in order, and an action's onEnd runs after it.
    definedBy: ods
    source: "spec: Actions, onEnd"
    needs: [action:showMessage]
    app: apps/messages.json
    steps:
      - clickButton: Two
      - expectMessage: {text: Second}
      - clickButton: Then
      - expectMessage: {text: Following}

  - name: chain/runs-on-end-before-the-next-action
    checks: An onEnd runs before the next action, which still runs.
    definedBy: ods
    source: "spec: onEnd"
    since: 2
    needs: [action:showMessage, action:navigate]
    app: apps/relay.json
    steps:
      - clickButton: Run
      - expectPage: {id: third}
      - restart
      - clickButton: Run on
      - expectPage: {id: second}
      - expectMessage: {text: Finished}

  - name: chain/runs-on-end-only-after-success
    checks: The onEnd of a submit runs only if the submit succeeds.
    definedBy: ods
    source: "spec: onEnd; both renderers: executeActions"
    since: 2
    needs: [action:showMessage, action:submit, action:navigate]
    app: apps/relay.json
    steps:
      - fill: {lane: North}
      - clickButton: Save
      - expectPage: {id: home}
      - fill: {name: Ida}
      - clickButton: Save
      - expectPage: {id: second}

  - name: chain/submits-then-navigates
    checks: The page that opens after a submit lists the new row.
    definedBy: ods
    source: "spec: Actions"
    needs: [action:submit, action:navigate]
    steps:
      - fill: {name: Ida}
      - clickButton: Join
      - expectPage: {id: thanks, title: Thank you}
      - expectList: {rows: [{name: Ida}]}

  - name: chain/ends-at-a-failed-submit
    checks: The actions after a submit that fails do not run.
    definedBy: ods
    source: "both renderers: executeActions"
    needs: [action:submit, action:navigate]
    steps:
      - fill: {team: Blue}
      - clickButton: Join
      - expectPage: {id: home, title: Sign up}
      - expectRows: {people: []}

  - name: chain/uses-the-values-at-the-click
    checks: An action can use the values of a form that an earlier action has cleared.
    definedBy: ods
    source: "both renderers: executeActions"
    needs: [action:submit, action:navigate]
    steps:
      - fill: {name: Ida, team: Blue}
      - clickButton: Join and carry
      - expectValues: {badge: {caption: Ida of Blue}}

  - name: chain/ends-at-an-update-with-no-match
    checks: An update that matches no row changes nothing, and the actions after it do not run.
    definedBy: ods
    source: "both renderers: handleUpdate"
    needs: [action:update]
    app: apps/stock.json
    steps:
      - fill: {title: Sail, shelf: C}
      - clickButton: Move
      - expectMessage: {$not: {text: Moved}}
      - clickButton: Clear shelf Q
      - expectMessage: {$not: {text: Cleared}}
      - expectRows: {stock: [{title: Rope}, {title: Lamp}, {title: Oar}]}

  - name: confirm/lets-the-actions-run-once-accepted
    checks: An action with confirm, and those after it, run once the user accepts.
    definedBy: ods
    source: "schema: confirm"
    since: 2
    needs: [action:submit, action:update, action:navigate, rowActions]
    app: apps/careful.json
    steps:
      - fill: {title: Lamp}
      - clickButton: Save
      - expectMessage: {text: Saved}
      - fill: {title: Lamp, state: lit}
      - clickButton: Change
      - clickRowAction: {dataSource: items, row: {title: Rope}, label: Sell}
      - expectRows: {items: [{title: Rope, state: sold}, {title: Lamp, state: lit}]}
      - clickButton: Leave
      - expectPage: {id: away}

  - name: confirm/declining-ends-the-chain
    checks: A declined action, and those after it, do not run, and the button works again afterwards.
    definedBy: ods
    source: "schema: confirm; both renderers: executeActions"
    since: 2
    needs: [action:submit]
    app: apps/careful.json
    steps:
      - answerConfirms: decline
      - fill: {title: Lamp}
      - clickButton: Save
      - expectRows: {items: [{title: Rope}]}
      - expectMessage: null
      - expectForm: {values: {title: Lamp}}
      - answerConfirms: accept
      - clickButton: Save
      - expectRows: {items: [{title: Rope}, {title: Lamp}]}
      - expectPrompts: ["Save it?", "Save it?"]

  - name: confirm/guards-update-and-navigate
    checks: An update and a navigate with confirm ask first, wherever they stand in the chain, and other actions do not ask.
    definedBy: ods
    source: "schema: confirm"
    since: 2
    needs: [action:update, action:navigate]
    app: apps/careful.json
    steps:
      - answerConfirms: decline
      - clickButton: Wave
      - fill: {title: Rope, state: lost}
      - clickButton: Change
      - expectRows: {items: [{state: in}]}
      - clickButton: Leave
      - expectPage: {id: home}
      - expectPrompts: ["Change it?", "Leave now?"]

  - name: confirm/guards-row-actions
    checks: A row action asks first only if it has confirm or deletes, and does nothing if the user declines.
    definedBy: ods
    source: "schema: rowAction.confirm"
    since: 2
    needs: [action:update, action:delete]
    app: apps/careful.json
    steps:
      - answerConfirms: decline
      - clickRowAction: {dataSource: items, row: &rope {title: Rope}, label: Lend}
      - clickRowAction: {dataSource: items, row: *rope, label: Sell}
      - clickRowAction: {dataSource: items, row: *rope, label: Burn}
      - clickRowAction: {dataSource: items, row: *rope, label: Delete}
      - expectRows: {items: [{state: lent}]}
      - expectPrompts: ["Sell it?", "Burn it?", {$not: ""}]

  - name: submit/stores-one-row
    checks: A submit stores the form's values as one row.
    definedBy: ods
    source: "schema: submit"
    app: apps/notes.json
    steps:
      - fill: {body: Two of them, title: Buy oars}
      - clickButton: Save
      - expectRows: {notes: [{title: Buy oars, body: Two of them}]}

  - name: submit/clears-the-form
    checks: A submit that succeeds clears the form.
    definedBy: ods
    source: "schema: preserveFields"
    app: apps/notes.json
    steps:
      - fill: {body: Two of them, title: Buy oars}
      - clickButton: Save
      - expectValues: {note: {title: "", body: ""}}
      - expectForm: {values: {title: "", body: ""}}

  - name: submit/keeps-text-as-typed
    checks: Markup, braces, quotes and letters of any script are stored as they were typed.
    definedBy: ods
    source: "schema: submit"
    app: apps/notes.json
    steps:
      - fill: &odd {title: '<b>"Tom" & Zoë''s</b> {body} \ 港'}
      - expectForm: {values: *odd}
      - clickButton: Save
      - expectList: {rows: [*odd]}

  - name: submit/stores-hidden-fields
    checks: A field of the type hidden cannot be filled, and is stored with its default.
    definedBy: ods
    source: "README: Field Types"
    needs: [action:submit]
    app: apps/fields.json
    steps:
      - try: {fill: {channel: web}}
      - fill: {guest: Ida}
      - expectValues: {booking: {channel: desk}}
      - clickButton: Book
      - expectRows: {bookings: [{channel: desk}]}

  - name: submit/stores-only-its-own-fields
    checks: A value that was passed to a form, and is not one of its fields, is not stored.
    definedBy: ods
    source: "both renderers: handleSubmit"
    since: 2
    needs: [action:submit, action:navigate]
    app: apps/permit.json
    steps:
      - clickButton: Copy in
      - fill: {name: Ida, boats: 1, zone: east}
      - clickButton: Save
      - expectRows: {permits: [{name: Ida, note: Renewal, stray: ""}]}

  - name: submit/keeps-preserved-fields
    checks: The fields in preserveFields keep their values for the next submit.
    definedBy: ods
    source: "schema: preserveFields"
    needs: [action:submit]
    steps:
      - fill: {name: Ida, team: Blue}
      - clickButton: Join and add
      - expectForm: {values: {name: "", team: Blue}}
      - fill: {name: Omar}
      - clickButton: Join and add
      - expectRows: {people: [{name: Ida, team: Blue}, {name: Omar, team: Blue}]}

  - name: submit/drops-a-field-that-was-hidden-again
    checks: A field whose visibleWhen no longer holds is neither shown nor stored.
    definedBy: ods
    source: "schema: fieldDefinition.visibleWhen"
    needs: [action:submit]
    app: apps/travel.json
    steps:
      - fill: {way: car, plate: AB 123}
      - fill: {way: train}
      - expectForm: {names: [way, desk]}
      - clickButton: Save
      - expectRows: {trips: [{way: train, plate: ""}]}

  - name: submit/stores-a-field-that-its-condition-shows
    checks: A field whose visibleWhen holds is shown and stored.
    definedBy: ods
    source: "schema: fieldDefinition.visibleWhen"
    since: 2
    needs: [action:submit]
    app: apps/travel.json
    steps:
      - expectForm: {names: [way, desk]}
      - fill: {way: car, plate: AB 123}
      - expectForm: {names: [way, plate, desk]}
      - clickButton: Save
      - expectRows: {trips: [{way: car, plate: AB 123}]}

  - name: update/patches-the-matching-row
    checks: An update changes the row whose matchField has the form's value, and keeps its id and its other fields.
    definedBy: ods
    source: "schema: update"
    needs: [action:update]
    app: apps/stock.json
    steps:
      - expectRows: {stock: {$contains: {title: Lamp, _id: {$var: lamp}}}}
      - fill: {title: Lamp, shelf: C}
      - clickButton: Move
      - expectRows:
          stock: [{title: Rope, shelf: A, state: in}, {title: Lamp, shelf: C, state: in, _id: {$var: lamp}}, {title: Oar, shelf: A, state: lent}]
      - expectMessage: {text: Moved}

  - name: update/validates-the-form
    checks: An update whose form is not valid changes nothing.
    definedBy: ods
    source: "schema: required; both renderers: executeActions"
    needs: [action:update]
    app: apps/stock.json
    steps:
      - fill: {title: Lamp, shelf: ""}
      - clickButton: Move
      - expectRows: {stock: {$contains: {title: Lamp, shelf: B}}}
      - expectMessage: {$not: {text: Moved}}

  - name: update/with-data-patches-every-match-but-not-its-keys
    checks: An update with withData changes every row that matches its target, but not their ids or their matchField.
    definedBy: ods
    source: "spec: withData; both renderers: handleUpdate"
    needs: [action:update]
    app: apps/stock.json
    steps:
      - expectRows: {stock: {$contains: {title: Rope, _id: {$var: rope}}}}
      - clickButton: Clear shelf A
      - expectRows:
          stock: [{title: Rope, shelf: A, state: gone, _id: {$var: rope}}, {title: Lamp, shelf: B, state: in}, {title: Oar, shelf: A, state: gone}]

  - name: update/shows-at-once-and-clears-the-form
    checks: After an update, the page shows the new values and the form is blank.
    definedBy: ods
    source: "both renderers: executeActions"
    since: 2
    needs: [action:update, summary]
    app: apps/prices.json
    steps:
      - fill: {title: Rope, net: 50}
      - clickButton: Reprice
      - expectList: {orderedRows: [{title: Oar}, {title: Rope}]}
      - expectText: {content: 80 in all}
      - expectForm: {values: {title: "", net: ""}}

  - name: update/stores-computed-fields
    checks: An update stores the results of its computedFields.
    definedBy: ods
    source: "schema: update.computedFields"
    since: 2
    needs: [action:update, formulas]
    app: apps/prices.json
    steps:
      - fill: {title: Rope, net: 14}
      - clickButton: Reprice
      - expectRows: {prices: [{title: Rope, net: 14, gross: 28}, {title: Oar, net: 30, gross: 60}]}

  - name: update/leaves-out-formulas-and-hidden-fields
    checks: An update stores neither the result of a formula nor a field whose visibleWhen does not hold.
    definedBy: ods
    source: "schema: formula, fieldDefinition.visibleWhen"
    since: 2
    needs: [action:update, action:submit, formulas]
    app: apps/prices.json
    steps:
      - fill: {title: Oar, why: Scarce}
      - fill: {title: Rope, net: 14}
      - clickButton: Reprice
      - expectRows: {prices: {$contains: {title: Rope, net: 14, half: "", why: Old}}}

  - name: cascade/renames-the-children
    checks: An update with cascade gives the new value to the child rows that held the old one, and to no others.
    definedBy: ods
    source: "spec: cascade; both renderers: handleCascade"
    needs: [action:update, cascadeRename]
    app: apps/genres.json
    steps:
      - clickButton: Rename Crime
      - expectRows:
          genres: [{name: Mystery}, {name: Poetry}]
          books: [{title: Fog, genre: Mystery}, {title: Crime, genre: Poetry}, {title: Alibi, genre: Mystery}]

  - name: cascade/follows-a-form
    checks: A cascade also works when the new value comes from a form.
    definedBy: ods
    source: "spec: cascade; React renderer: handleCascade"
    needs: [action:update, cascadeRename]
    app: apps/genres.json
    steps:
      - fill: {code: g2, name: Verse}
      - clickButton: Rename
      - expectRows: {books: [{title: Fog, genre: Crime}, {title: Crime, genre: Verse}, {title: Alibi, genre: Crime}]}
