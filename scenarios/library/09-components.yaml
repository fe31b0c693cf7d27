version: 1
app: apps/sprint.json
scenarios:
  - name: tabs/the-first-starts-active
    checks: Tabs show their labels in order, and only the first is active.
    definedBy: ods
    source: "schema: tabs; driver contract: TabsSnapshot; both renderers: first tab"
    app: apps/handbook.json
    steps:
      - expectTabs: {tabs: [{label: Welcome, active: true}, {label: Ask, active: false}, {label: Asked, active: false}]}
      - expectContent: [{kind: tabs}, {kind: text}]

  - name: tabs/show-only-the-active-content
    checks: The components of the active tab work, under their own conditions, and those of other tabs cannot be reached.
    definedBy: ods
    source: "schema: tabs"
    since: 2
    needs: [tabs]
    app: apps/desk.json
    steps:
      - clickButton: Wave
      - try: {clickButton: Nod}
      - try: {clickButton: Wink}
      - expectMessage: {text: Waved}
      - fill: {title: Joke}
      - clickButton: Wink
      - expectMessage: {text: Winked}

  - name: tabs/a-form-in-a-tab-is-stored
    checks: A submit stores the values of a form that lies in a tab.
    definedBy: ods
    source: "schema: tabs, submit"
    needs: [tabs]
    app: apps/desk.json
    steps:
      - fill: {title: "Why?"}
      - clickButton: Save
      - expectRows: {questions: [{title: "Why?"}]}

  - name: chart/has-its-type-title-and-source
    checks: A chart has the type, title and data source of its spec, and one series.
    definedBy: ods
    source: "schema: chart; driver contract: ChartSnapshot; both renderers: one series"
    app: apps/rainfall.json
    steps:
      - expectChart: {dataSource: rain, chartType: bar, title: Rain by month, seriesCount: 1}
      - expectChart: {nth: 1, dataSource: rain, chartType: line, title: null, seriesCount: 1}
      - expectChart: {nth: 2, dataSource: gauges, chartType: pie, title: Gauges by kind, seriesCount: 1}

  - name: chart/aggregates-by-label
    checks: A chart plots the sum, mean or count for each label, by default the sum, or the count if both fields are one.
    definedBy: ods
    source: "schema: chart.aggregate"
    since: 2
    app: apps/plots.json
    steps:
      - expectChartView:
          rain: [{label: May, value: 48}, {label: June, value: 12.5}]
          means: [{label: May, value: 24}, {label: June, value: 12.5}]
          days: [{label: May, value: 2}, {label: June, value: 1}]
          months: [{label: May, value: 2}, {label: June, value: 1}]

  - name: chart/follows-the-data
    checks: A chart plots a row as soon as it is stored.
    definedBy: ods
    source: "schema: chart"
    since: 2
    needs: [action:submit]
    app: apps/plots.json
    steps:
      - fill: {month: July, mm: 5}
      - clickButton: Save
      - expectChartView: {rain: [{label: May}, {label: June}, {label: July, value: 5}]}

  - name: kanban/has-a-column-for-each-option
    checks: A board has a column for each option of its statusField, and a card with another status joins the first.
    definedBy: ods
    source: "schema: statusField; both renderers: unknown status"
    app: apps/repairs.json
    steps:
      - expectKanban:
          dataSource: repairs
          statusField: stage
          columns: [{status: waiting, cardCount: 2}, {status: mending, cardCount: 1}, {status: ready, cardCount: 0}]

  - name: kanban/dragging-sets-the-status
    checks: Dragging a card to a column sets the status of that card's row only.
    definedBy: ods
    source: "schema: kanban"
    needs: [action:update]
    app: apps/repairs.json
    steps:
      - dragCard: {dataSource: repairs, row: {title: Clock}, toStatus: ready}
      - expectRows: {repairs: [{title: Kettle, stage: waiting}, {title: Clock, stage: ready}, {title: Radio, stage: lost}]}
      - expectKanban: {columns: [{cardCount: 2}, {cardCount: 0}, {cardCount: 1}]}

  - name: kanban/drags-one-card-there-and-back
    checks: A dragged card moves without the others in its column, and can be dragged back.
    definedBy: ods
    source: "schema: kanban"
    since: 2
    needs: [action:update]
    app: apps/repairs.json
    steps:
      - dragCard: {dataSource: repairs, row: {title: Clock}, toStatus: waiting}
      - dragCard: {dataSource: repairs, row: {title: Clock}, toStatus: mending}
      - expectRows: {repairs: [{title: Kettle, stage: waiting}, {title: Clock, stage: mending}, {title: Radio}]}

  - name: kanban/takes-its-columns-from-a-form
    checks: If the data source gives no options for the statusField, the columns are those of a form's select.
    definedBy: ods
    source: "spec: kanban; both renderers: status options"
    needs: [action:submit, action:update]
    app: apps/orders.json
    steps:
      - fill: {stage: served, title: Soup}
      - clickButton: Save
      - fill: {stage: ordered, title: Pie}
      - clickButton: Save
      - expectKanban: {columns: [{status: ordered, cardCount: 1}, {status: served, cardCount: 1}]}
      - dragCard: {dataSource: orders, row: {title: Soup}, toStatus: ordered}
      - expectKanban: {columns: [{cardCount: 2}, {cardCount: 0}]}

  - name: kanban/shows-titles-and-fields-in-order
    checks: A card shows its titleField, or else its first field, above its other cardFields, and defaultSort orders each column.
    definedBy: ods
    source: "schema: titleField, cardFields, kanban.defaultSort; both renderers: card layout"
    since: 2
    steps:
      - expectKanbanView:
          tasks:
            orderedCards:
              - {status: todo, title: Sand, cells: {who: Omar, points: 13, title: ""}}
              - {status: todo, title: Paint, cells: {who: Ida, points: 9.75}}
              - {status: todo, title: Caulk}
              - {status: done, title: Launch}
          plain:
            orderedCards:
              - {title: Ida, cells: {title: Caulk, who: ""}}
              - {title: Ida, cells: {title: Paint}}
              - {title: Omar, cells: {title: Sand}}
              - {title: Zoe, cells: {title: Launch}}

  - name: kanban/searches-its-cards
    checks: A search on a searchable board keeps the cards that show the text, in any letter case.
    definedBy: ods
    source: "schema: kanban.searchable; both renderers: searchRows"
    since: 2
    steps:
      - search: {dataSource: tasks, text: DA}
      - expectKanban: {columns: [{cardCount: 2}, {cardCount: 0}]}
      - search: {dataSource: tasks, text: lau}
      - expectKanban: {columns: [{cardCount: 0}, {cardCount: 1}]}
      - search: {dataSource: tasks, text: Secret}
      - expectKanban: {columns: [{cardCount: 0}, {cardCount: 0}]}
      - try: {search: {dataSource: plain, text: Zoe}}
      - expectKanban: {nth: 1, columns: [{cardCount: 3}, {cardCount: 1}]}

  - name: kanban/has-row-actions
    checks: A card has the row actions that its hideWhen and roles allow, and they act on the rows that their matchField finds.
    definedBy: ods
    source: "schema: kanban.rowActions; both renderers: several matches"
    since: 2
    needs: [action:update, action:delete]
    steps:
      - loginAsNew: ida@example.com
      - clickRowAction: {dataSource: tasks, row: {title: Paint}, label: Finish}
      - clickRowAction: {dataSource: tasks, row: {title: Launch}, label: Delete}
      - clickRowAction: {dataSource: tasks, row: {title: Caulk}, label: Take}
      - expectKanbanView:
          tasks:
            cards:
              - {status: todo, title: Sand, cells: {points: 13}, actions: [Finish, Delete, Take]}
              - {status: todo, title: Caulk, cells: {points: 1}}
              - {status: done, title: Paint, cells: {points: 1}, actions: [Delete, Take]}
      - loginAsNew: {email: omar@example.com, role: coach}
      - expectKanbanView: {tasks: {cards: {$contains: {title: Sand, actions: [Finish, Delete, Take, Audit]}}}}

  - name: kanban/asks-before-a-row-action
    checks: A card's action that has confirm or deletes does nothing if the user declines.
    definedBy: ods
    source: "schema: rowAction.confirm"
    since: 2
    needs: [kanban, kanban:view, action:update, action:delete]
    steps:
      - answerConfirms: decline
      - clickRowAction: {dataSource: tasks, row: {title: Sand}, label: Take}
      - clickRowAction: {dataSource: tasks, row: {title: Sand}, label: Delete}
      - expectPrompts: ["Take all of these?", {$not: ""}]
      - expectRows: {tasks: {$contains: {title: Sand, points: 13}}}

  - name: detail/shows-a-row
    checks: A detail shows the chosen fields of its data source's row, in the order given.
    definedBy: ods
    source: "schema: detail.fields"
    needs: [action:submit]
    app: apps/parcel.json
    steps:
      - fill: &parcel {to: Oslo, kilos: 7}
      - clickButton: Save
      - expectDetail: {dataSource: parcels, fields: [{name: kilos, label: Weight, value: 7}, {name: to, value: Oslo}]}

  - name: detail/defaults-to-the-public-fields
    checks: A detail with no fields shows all of the row's, except those that start with an underscore.
    definedBy: ods
    source: "schema: detail.fields; both renderers: internal fields"
    needs: [action:submit]
    app: apps/parcel.json
    steps:
      - fill: *parcel
      - clickButton: Save
      - expectDetail: {nth: 1, names: {$anyOrder: [kilos, to]}, values: *parcel}

  - name: detail/labels-default-to-the-names
    checks: A field that has no entry in labels is labelled with its name.
    definedBy: ods
    source: "schema: detail.labels"
    app: apps/parcel.json
    steps:
      - fill: {to: Riga}
      - expectDetail: {nth: 2, labels: {to: to}}

  - name: detail/follows-a-form
    checks: A detail with fromForm shows that form's current values.
    definedBy: ods
    source: "schema: fromForm"
    app: apps/parcel.json
    steps:
      - fill: {to: Riga}
      - expectDetail: {nth: 2, fields: [{name: to, value: Riga}]}

  - name: detail/keeps-the-row-and-the-form-apart
    checks: A detail of a row changes when the row does, and one with fromForm when the form does.
    definedBy: ods
    source: "schema: detail"
    since: 2
    needs: [action:update]
    app: apps/passport.json
    steps:
      - fill: {code: p1, town: Wick}
      - expectDetail: {fields: [{label: Lives in, value: Oban}, {label: Holder, value: Ida}]}
      - expectDetail: {nth: 1, fields: [{label: Moves to, value: Wick}]}
      - clickButton: Move
      - expectDetail: {values: {town: Wick, name: Ida}}
