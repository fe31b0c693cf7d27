version: 1
app: apps/lending.json
scenarios:
  - name: row/delete-removes-that-row
    checks: The row action delete removes its own row, and not another with the same values.
    definedBy: ods
    source: "schema: rowAction"
    needs: [action:delete]
    app: apps/chores.json
    steps:
      - fill: {title: Sweep}
      - clickButton: Save
      - fill: {title: Dust}
      - clickButton: Save
      - fill: {title: Sweep}
      - clickButton: Save
      - expectRows: {chores: [&kept {title: Sweep, _id: {$var: kept}}, {title: Dust}, {title: Sweep, _id: {$var: twin}}]}
      - clickRowAction: {dataSource: chores, row: {$var: twin}, label: Delete}
      - expectRows: {chores: [*kept, {title: Dust}]}
      - expectList: {rows: [*kept, {title: Dust}]}

  - name: row/deleting-the-last-empties-the-list
    checks: Deleting one row after another leaves the list empty.
    definedBy: ods
    source: "schema: rowAction"
    needs: [action:delete]
    app: apps/chores.json
    steps:
      - fill: {title: Sweep}
      - clickButton: Save
      - fill: {title: Dust}
      - clickButton: Save
      - clickRowAction: {dataSource: chores, row: {title: Sweep}, label: Delete}
      - clickRowAction: {dataSource: chores, row: {title: Dust}, label: Delete}
      - expectList: {rows: []}

  - name: row/update-sets-values-in-a-sorted-list
    checks: The row action update sets its values on its own row, wherever the sort has put it.
    definedBy: ods
    source: "schema: rowAction.values"
    needs: [action:update]
    steps:
      - clickRowAction: {dataSource: stock, row: {title: Rope}, label: Lend}
      - expectRows: {stock: [{title: Rope, state: lent}, {title: Lamp, state: in}, {title: Oar, state: lent}]}

  - name: row/hide-when-follows-the-row
    checks: A row action is hidden while its hideWhen holds for that row, with equals or with notEquals.
    definedBy: ods
    source: "schema: hideWhen"
    needs: [action:update]
    steps:
      - try: {clickRowAction: {dataSource: stock, row: &oar {title: Oar}, label: Burn}}
      - clickRowAction: {dataSource: stock, row: *oar, label: Return}
      - try: {clickRowAction: {dataSource: stock, row: *oar, label: Write off}}
      - expectRows: {stock: {$contains: {title: Oar, state: in}}}
      - clickRowAction: {dataSource: stock, row: *oar, label: Burn}
      - expectRows: {stock: {$contains: {title: Oar, state: burnt}}}

  - name: row/acts-on-every-row-that-its-match-field-finds
    checks: A row action finds its rows by its matchField, in its own data source, and sets all of its values.
    definedBy: ods
    source: "schema: rowAction.matchField, rowAction.dataSource; both renderers: several matches"
    since: 2
    needs: [action:update, action:delete]
    app: apps/shelves.json
    steps:
      - clickRowAction: {dataSource: stock, row: {title: Rope}, label: Lend the shelf}
      - clickRowAction: {dataSource: stock, row: {title: Rope}, label: Drop the order}
      - expectRows:
          stock: [{title: Rope, state: lent, note: Whole shelf}, {title: Lamp, state: in, note: ""}, {title: Oar, state: lent}]
          orders: [{title: Lamp}]
      - clickRowAction: {dataSource: stock, row: {title: Lamp}, label: Scrap}
      - expectRows: {stock: [{title: Rope}, {title: Oar}], orders: [{title: Lamp}]}

  - name: row/copies-a-row-with-its-children
    checks: The row action copyRows copies a row under a new name, with its own children, and resets their resetValues.
    definedBy: ods
    source: "schema: copyRows; both renderers: name of the copy"
    since: 2
    needs: [action:copyRows]
    app: apps/packing.json
    steps:
      - clickRowAction: {dataSource: trips, row: {name: Skye}, label: Copy}
      - expectList: {rows: [{name: Skye}, {name: Mull}, {name: Skye (copy), season: spring}]}
      - expectRows:
          things:
            - {title: Boots, trip: Skye, packed: true, _id: {$var: boots}}
            - {title: Map, trip: Skye, packed: false}
            - {title: Tent, trip: Mull, packed: true}
            - {title: Boots, trip: Skye (copy), packed: false, _id: {$var: copy}}
            - {title: Map, trip: Skye (copy), packed: false}

  - name: toggle/flips-one-value
    checks: A toggle column flips its field between true and false, in that row only.
    definedBy: ods
    source: "schema: toggle"
    since: 2
    app: apps/checklist.json
    steps:
      - toggleCell: &sweep {dataSource: jobs, row: {title: Sweep}, field: done}
      - toggleCell: {dataSource: jobs, row: {title: Dust}, field: done}
      - expectRows: {jobs: [{title: Sweep, done: true, urgent: false}, {title: Dust, done: false}, {title: Mop, done: false}]}
      - toggleCell: *sweep
      - expectRows: {jobs: [{done: false}, {done: false}, {done: false}]}

  - name: toggle/shows-its-value-and-uses-its-match-field
    checks: A toggle shows the stored value, and changes the rows that its matchField finds.
    definedBy: ods
    source: "schema: toggle.matchField; both renderers: several matches"
    since: 2
    app: apps/checklist.json
    steps:
      - toggleCell: {dataSource: jobs, row: {title: Sweep}, field: urgent}
      - expectListView:
          jobs:
            rows:
              - {cells: {title: Sweep, done: false, urgent: true}}
              - {cells: {title: Dust, done: true, urgent: true}}
              - {cells: {title: Mop, done: false, urgent: false}}

  - name: toggle/does-not-tap-its-row
    checks: A click on a toggle does not also count as a tap on its row.
    definedBy: ods
    source: "schema: toggle, onRowTap; both renderers: toggle"
    since: 2
    needs: [list:rowTap]
    app: apps/taps.json
    steps:
      - toggleCell: *sweep
      - expectPage: {id: home}

  - name: tap/opens-the-target
    checks: A tap on a row opens the target of onRowTap, and a click on one of the row's actions does not.
    definedBy: ods
    source: "schema: onRowTap, rowActions"
    since: 2
    needs: [action:update]
    app: apps/taps.json
    steps:
      - clickRowAction: {dataSource: jobs, row: {title: Mop}, label: Rename}
      - expectPage: {id: home}
      - clickRow: {dataSource: jobs, row: {title: Sweep}}
      - expectPage: {id: about}

  - name: tap/fills-a-form-that-updates-the-row
    checks: A tap fills the form populateForm with its row, and an update by _id then changes that row.
    definedBy: ods
    source: "schema: onRowTap.populateForm; spec: Reserved Fields"
    since: 2
    needs: [action:update, action:navigate]
    app: apps/contacts.json
    steps:
      - clickRow: {dataSource: people, row: {name: Ida}}
      - expectForm: {id: person, values: {name: Ida, town: Oban, nick: Skipper}}
      - clickButton: Back
      - clickRow: {dataSource: people, row: {name: Omar}}
      - expectForm: {values: {name: Omar, town: Wick, nick: ""}}
      - fill: {name: Omar Aziz}
      - clickButton: Save
      - expectRows: {people: [{name: Ida, town: Oban}, {name: Omar Aziz, town: Wick, phone: 777}]}

  - name: tap/then-a-submit-adds-a-row
    checks: A submit of a form that a tap has filled adds a row, and leaves the tapped one alone.
    definedBy: ods
    source: "schema: submit, onRowTap.populateForm"
    since: 2
    needs: [action:submit]
    app: apps/contacts.json
    steps:
      - clickRow: {dataSource: people, row: {name: Ida, _id: {$var: ida}}}
      - fill: {name: Zoe}
      - clickButton: Save as new
      - expectRows: {people: [{name: Ida, _id: {$var: ida}}, {name: Omar}, {name: Zoe, town: Oban, _id: {$var: zoe}}]}

  - name: tap/works-on-cards
    checks: A tap on a list's card does what a tap on a row does, and a click on one of its actions does not.
    definedBy: ods
    source: "schema: onRowTap, displayAs"
    since: 2
    needs: [list:view, action:update]
    app: apps/gallery.json
    steps:
      - clickRowAction: {dataSource: prints, row: {title: Cliffs}, label: Sell}
      - expectPage: {id: home}
      - clickRow: {dataSource: prints, row: {title: Harbour}}
      - expectForm: {id: print, values: {title: Harbour}}

  - name: record/steps-through-the-rows
    checks: The record actions visit each row once, in an order of the renderer's choice that stays the same.
    definedBy: ods
    source: "schema: firstRecord, nextRecord, previousRecord, lastRecord"
    needs: [action:recordNav]
    app: apps/cards.json
    steps:
      - clickButton: First
      - expectForm: &first {values: {word: {$var: first}}}
      - expectRows: {cards: {$contains: {word: {$var: first}}}}
      - clickButton: Next
      - expectForm: &second {values: {word: {$var: second}}}
      - expectMessage: {text: Turned}
      - clickButton: Last
      - expectForm: &third {values: {word: {$var: third}}}
      - clickButton: Previous
      - expectForm: *second
      - clickButton: Next
      - expectForm: *third
      - clickButton: First
      - expectForm: *first

  - name: record/on-end-replaces-the-rest-of-the-chain
    checks: At either end the cursor stays, and onEnd runs in place of the remaining actions.
    definedBy: ods
    source: "schema: onEnd; both renderers: executeActions"
    needs: [action:recordNav]
    app: apps/cards.json
    steps:
      - clickButton: Last
      - expectForm: *third
      - clickButton: Next
      - expectForm: *third
      - expectMessage: {text: No more cards}
      - clickButton: Previous
      - expectForm: *second
      - clickButton: Previous
      - expectForm: *first
      - expectMessage: {$not: {text: At the start}}
      - clickButton: Previous
      - expectForm: *first
      - expectMessage: {text: At the start}

  - name: record/a-filter-narrows-the-rows
    checks: A filter with a {field} limits the cursor to the matching rows, and onEnd runs if there are none.
    definedBy: ods
    source: "schema: filter; both renderers: resolveFilter"
    needs: [action:recordNav]
    app: apps/cards.json
    steps:
      - fillForm: {pick: {wanted: fish}}
      - clickButton: Learn
      - expectMessage: {text: Empty deck}
      - fillForm: {pick: {wanted: birds}}
      - clickButton: Learn
      - expectForm: {values: {word: {$var: first}, deck: birds}}
      - clickButton: Next
      - expectForm: {values: {word: {$var: second}, deck: birds}}

  - name: record/a-filter-applies-to-the-last-record
    checks: The filter of lastRecord limits the cursor too, and its onEnd runs if no row matches.
    definedBy: ods
    source: "schema: lastRecord.filter; both renderers: record cursor"
    since: 2
    needs: [action:recordNav]
    app: apps/quiz.json
    steps:
      - clickButton: Last fish
      - expectMessage: {text: No fish}
      - clickButton: Last bird
      - expectForm: {values: {word: {$var: last}, deck: birds}}
      - clickButton: Previous
      - expectForm: &other {values: {word: {$var: other}, deck: birds}}
      - clickButton: Previous
      - expectForm: *other
      - expectMessage: {text: At the start}

  - name: record/is-found-by-several-fields-and-updated
    checks: A row must match every field of a filter, and an update by _id changes the row at the cursor.
    definedBy: ods
    source: "schema: filter, update; both renderers: record cursor"
    since: 2
    needs: [action:recordNav, action:update]
    app: apps/quiz.json
    steps:
      - clickButton: Hard bird
      - clickButton: Next
      - expectMessage: {text: No more cards}
      - expectForm: {values: {word: jay}}
      - fill: {note: Blue wing}
      - clickButton: Save
      - expectRows: {cards: [{word: jay, note: Blue wing}, {note: ""}, {note: ""}, {note: ""}]}
