# What a driver must do, as opposed to the app. A step such as refused, reset or clickTab implies its tag.
version: 1
app: apps/notes.json
scenarios:
  - name: mount/again-leaves-no-trace
    checks: A new mount starts on the start page, with no rows, form values or message from the one before.
    definedBy: ods
    source: "driver contract: mount, lastMessage"
    steps:
      - fill: {title: Buy oars}
      - clickButton: Save
      - fill: {title: Half typed}
      - clickMenuItem: About
      - restart
      - expectPage: {id: home, title: My notes}
      - expectRows: {notes: []}
      - expectForm: {values: {title: ""}}
      - expectMessage: null

  - name: unmount/is-safe-twice
    checks: An unmount with nothing mounted does no harm.
    definedBy: ods
    source: "driver contract: unmount"
    steps:
      - unmount
      - unmount
      - restart
      - expectPage: {id: home}

  - name: unmount/ends-the-app
    checks: With nothing mounted, the driver refuses input.
    definedBy: koder
    steps:
      - unmount
      - refused: {clickButton: Read more}

  - name: mount/refuses-a-spec-with-no-start-page
    checks: The driver refuses a spec whose startPage is not one of its pages, and can then mount another.
    definedBy: koder
    steps:
      - refused:
          restart: {app: {appName: Lost, startPage: gone, pages: {home: {component: page, title: Home, content: []}}}}
      - restart
      - expectPage: {id: home, title: My notes}

  - name: input/refuses-what-is-not-on-the-page
    checks: The driver refuses a button, menu item or field that the page does not have.
    definedBy: koder
    steps:
      - refused: {clickButton: Back}
      - refused: {clickMenuItem: Help}
      - refused: {fill: {colour: red}}
      - clickMenuItem: About
      - refused: {fillForm: {note: {title: Late}}}
      - expectPage: {id: about, title: About these notes}

  - name: input/refuses-what-is-hidden
    checks: The driver refuses a button or a form that a condition hides.
    definedBy: koder
    app: apps/conditions.json
    steps:
      - refused: {clickButton: Track}
      - refused: {fillForm: {address: {street: Quay 1}}}

  - name: input/refuses-what-cannot-be-filled
    checks: The driver refuses a read-only field, a field that a condition hides, and an option that a select lacks.
    definedBy: koder
    needs: [action:submit]
    app: apps/travel.json
    steps:
      - refused: {fill: {desk: "4"}}
      - refused: {fill: {plate: AB 123}}
      - refused: {fill: {way: ferry}}

  - name: input/refuses-a-row-action-that-is-not-there
    checks: The driver refuses a row action that is hidden, or whose row does not exist.
    definedBy: koder
    needs: [action:delete, action:update]
    app: apps/lending.json
    steps:
      - refused: {clickRowAction: {dataSource: stock, row: {title: Oar}, label: Lend}}
      - restart: {app: apps/tides.json}
      - clickRowAction: {dataSource: tides, row: {port: Oban, _id: {$var: gone}}, label: Delete}
      - refused: {clickRowAction: {dataSource: tides, row: {$var: gone}, label: Delete}}

  - name: input/refuses-a-column-that-the-board-lacks
    checks: The driver refuses to drag a card to a column that does not exist.
    definedBy: koder
    app: apps/repairs.json
    steps:
      - refused: {dragCard: {dataSource: repairs, row: {title: Clock}, toStatus: sold}}

  - name: input/does-not-count-hidden-buttons
    checks: A hidden button does not count among those with one label.
    definedBy: koder
    app: apps/triplets.json
    steps:
      - clickButton: Greet
      - expectMessage: {text: Second}
      - refused: {clickButton: {label: Greet, occurrence: 2}}

  - name: form/several-need-an-id
    checks: The driver refuses to guess among several forms, and refuses a button that is not there.
    definedBy: koder
    app: apps/twins.json
    steps:
      - refused: {fill: {title: "Which?"}}
      - refused: {clickButton: {label: Save, occurrence: 2}}
      - expectValues: {left: {title: ""}}

  - name: tabs/switch
    checks: The method clickTab makes one tab the active one.
    definedBy: koder
    app: apps/handbook.json
    steps:
      - clickTab: Asked
      - expectTabs: {tabs: [{active: false}, {active: false}, {active: true}]}
      - clickTab: Ask
      - expectTabs: {tabs: [{active: false}, {active: true}, {active: false}]}
      - clickTab: Welcome
      - expectTabs: {tabs: [{active: true}, {active: false}, {active: false}]}

  - name: tabs/only-the-active-one-takes-input
    checks: After clickTab, the controls of that tab work, and those of the other tabs do not.
    definedBy: koder
    app: apps/desk.json
    steps:
      - clickTab: Other
      - clickButton: Nod
      - try: {clickButton: Wave}
      - try: {clickButton: Bow}
      - expectMessage: {text: Nodded}
      - clickTab: Last
      - clickButton: Bow
      - expectMessage: {text: Bowed}

  - name: reset/leaves-no-trace
    checks: A reset returns to the start page, with no rows, form values or message, and the app then works as before.
    definedBy: koder
    steps:
      - fill: {title: Buy oars}
      - clickButton: Save
      - fill: {title: Half typed}
      - clickMenuItem: About
      - reset
      - expectPage: {id: home, title: My notes}
      - expectRows: {notes: []}
      - expectForm: {values: {title: ""}}
      - expectMessage: null
      - fill: {title: Afresh}
      - clickButton: Save
      - expectList: {rows: [{title: Afresh}]}

  - name: reset/restores-seed-data
    checks: After a reset, a data source holds its seedData and nothing else.
    definedBy: koder
    app: apps/peaks.json
    steps:
      - fill: {name: Lomond, height: 974}
      - clickButton: Save
      - reset
      - expectList: {rows: [{name: Scafell}, {name: Nevis}, {name: Arthur}, {name: Helvellyn}]}

  - name: reset/keeps-the-clock
    checks: A reset leaves the clock where it was set.
    definedBy: koder
    app: apps/defaults.json
    steps:
      - setClock: "2027-02-03T00:00:00Z"
      - reset
      - expectValues: {loan: {lent: 2027-02-03}}

  - name: reset/forgets-the-users
    checks: A reset logs out, and removes every account.
    definedBy: koder
    app: apps/club.json
    steps:
      - loginAsNew: ida@example.com
      - reset
      - expectUser: null
      - login: {email: ida@example.com, succeeds: false}

  - name: seed/gives-equal-ids
    checks: Two mounts with the same seed give their rows the same ids.
    definedBy: koder
    needs: [driver:seededIds]
    steps:
      - restart: {seed: 7}
      - fill: {title: Rope}
      - clickButton: Save
      - expectRows: &row {notes: [{_id: {$var: id}}]}
      - restart: {seed: 7}
      - fill: {title: Rope}
      - clickButton: Save
      - expectRows: *row
