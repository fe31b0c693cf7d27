version: 1
app: apps/wines.json
scenarios:
  - name: list/starts-empty
    checks: A list with no data has no rows and no sort.
    definedBy: ods
    source: "driver contract: ListSnapshot"
    app: apps/notes.json
    steps:
      - expectList: {dataSource: notes, rows: [], sortField: null, sortDir: null}

  - name: list/shows-each-row-added
    checks: A list shows its columns, and each row as soon as it is stored.
    definedBy: ods
    source: "schema: list"
    app: apps/notes.json
    steps:
      - fill: {title: Rope}
      - clickButton: Save
      - fill: {title: Anchor}
      - clickButton: Save
      - expectList: {columnFields: [title, body], rows: [{title: Rope}, {title: Anchor}]}

  - name: list/sorts-text-from-a-to-z
    checks: A defaultSort with no direction sorts text from A to Z.
    definedBy: ods
    source: "schema: defaultSort"
    app: apps/peaks.json
    steps:
      - expectList:
          nth: 1
          sortField: name
          sortDir: asc
          orderedRows: [{name: Arthur}, {name: Helvellyn}, {name: Nevis}, {name: Scafell}]

  - name: list/sorts-numbers-by-value
    checks: A list sorts numbers by value, and puts a new row in its place.
    definedBy: ods
    source: "schema: defaultSort; both renderers: sortRows"
    app: apps/peaks.json
    steps:
      - expectList: {nth: 2, sortDir: desc, orderedRows: [{height: 1345}, {height: 978}, {height: 950}, {height: 251}]}
      - fill: {name: Lomond, height: 974}
      - clickButton: Save
      - expectList: {nth: 2, orderedRows: [{height: 1345}, {height: 978}, {height: 974}, {height: 950}, {height: 251}]}

  - name: list/sorts-fractions-and-negatives
    checks: A list sorts fractions, zero and negative numbers by value, in both directions.
    definedBy: ods
    source: "schema: defaultSort; both renderers: sortRows"
    since: 2
    app: apps/depths.json
    steps:
      - expectList: {orderedRows: [{metres: -11}, {metres: -2}, {metres: 0}, {metres: 4.25}, {metres: 4.5}, {metres: 4.75}, {metres: 10}]}
      - expectList:
          nth: 1
          orderedRows: &falling [{metres: 10}, {metres: 4.75}, {metres: 4.5}, {metres: 4.25}, {metres: 0}, {metres: -2}, {metres: -11}]

  - name: list/has-its-own-sort-on-each-page
    checks: A list starts with its own defaultSort, whatever the list on the page before had.
    definedBy: ods
    source: "schema: defaultSort"
    since: 2
    app: apps/depths.json
    steps:
      - clickMenuItem: Falling
      - expectList: {orderedRows: *falling}

  - name: list/sorts-text-from-z-to-a
    checks: The direction desc sorts text from Z to A, with equal values in any order.
    definedBy: ods
    source: "schema: defaultSort"
    app: apps/peaks.json
    steps:
      - expectList: {nth: 3, orderedRows: [{range: Lothian}, {range: Lakes}, {range: Lakes}, {range: Grampians}]}

  - name: list/shows-headers-and-cells
    checks: A list is a table by default, with its headers in order and each row's values under them.
    definedBy: ods
    source: "schema: columns, displayAs"
    since: 2
    steps:
      - expectListView:
          wines:
            displayAs: table
            headers: [Wine, Colour, Land, Price, Bottles, Open, Worth]
            rows: {$contains: {cells: {name: Soave, colour: white, land: Italy, bottles: 2}, actions: []}}
            summary: []

  - name: list/maps-values-and-shows-currency
    checks: A cell shows its displayMap label if it has one, and a currency column shows the symbol from the settings.
    definedBy: ods
    source: "schema: displayMap, currency, settings; both renderers: symbol first"
    since: 2
    steps:
      - expectListView: {wines: {rows: {$contains: {cells: {name: Barolo, open: Opened, price: £30.25, bottles: 4}}}}}
      - expectListView: {wines: {rows: {$contains: {cells: {name: Soave, open: false}}}}}

  - name: list/computes-formulas
    checks: A list works out the formulas in its data source's fields for each row.
    definedBy: ods
    source: "schema: formula"
    since: 2
    needs: [formulas]
    steps:
      - expectListView:
          wines:
            rows:
              - {cells: {name: Barolo, worth: 121}}
              - {cells: {name: Soave, worth: 18}}
              - {cells: {name: Rioja, worth: 112}}
              - {cells: {name: Cahors, worth: 42}}

  - name: list/shows-cards
    checks: A list displayed as cards has the same values, order and row actions as a table.
    definedBy: ods
    source: "schema: displayAs, displayMap, currency, hideWhen; both renderers: symbol first"
    since: 2
    needs: [rowActions, action:update]
    app: apps/gallery.json
    steps:
      - expectListView:
          prints:
            displayAs: cards
            orderedRows:
              - {cells: {title: Cliffs, sold: false, price: £25.75}, actions: [Sell]}
              - {cells: {title: Harbour, sold: Sold, price: £40.25}, actions: []}
      - clickRowAction: {dataSource: prints, row: {title: Cliffs}, label: Sell}
      - expectListView: {prints: {rows: [{actions: []}, {actions: []}]}}

  - name: list/sums-up-its-columns
    checks: A list's summary gives the count, sum, mean, least and greatest value of a column, under its label.
    definedBy: ods
    source: "schema: list.summary"
    since: 2
    app: apps/expenses.json
    steps:
      - expectListView:
          costs:
            summary:
              - {column: kind, label: Trips, value: 3}
              - {column: fare, label: Fares, value: 125}
              - {column: food, label: Mean food, value: 12}
              - {column: miles, label: Shortest, value: -15}
              - {column: nights, label: Longest, value: 11.75}

  - name: list/sums-up-one-column-twice
    checks: A list shows every rule of its summary, even if two are for one column.
    definedBy: ods
    source: "schema: list.summary"
    since: 2
    app: apps/expenses.json
    steps:
      - expectListView: {again: {summary: [{label: Least, value: 5}, {label: Most, value: 100}]}}

  - name: search/finds-text-in-any-column
    checks: A search keeps the rows in which any column contains the text, in any letter case.
    definedBy: ods
    source: "schema: searchable"
    since: 2
    steps:
      - search: {dataSource: wines, text: TAL}
      - expectList: {orderedRows: [{name: Barolo}, {name: Soave}]}
      - search: {dataSource: wines, text: rio}
      - expectList: {rows: [{name: Rioja}]}
      - search: {dataSource: wines, text: ""}
      - expectList: {rowCount: 4}

  - name: search/ignores-fields-with-no-column
    checks: A search does not look at fields that the list does not show, and can find nothing.
    definedBy: ods
    source: "schema: searchable"
    since: 2
    steps:
      - search: {dataSource: wines, text: Vault}
      - expectList: {rows: []}
      - search: {dataSource: wines, text: Soave}
      - expectList: {rows: [{name: Soave}]}

  - name: search/works-on-cards-and-keeps-secrets
    checks: A search narrows a list of cards, and does not look at a column that the user's roles hide.
    definedBy: ods
    source: "schema: searchable, displayAs"
    since: 2
    needs: [list:view]
    app: apps/lockers.json
    steps:
      - loginAsNew: ida@example.com
      - search: {dataSource: lockers, text: omar}
      - expectList: {rows: [{name: Omar}]}
      - search: {dataSource: lockers, text: "1234"}
      - expectList: {rows: []}

  - name: search/needs-searchable
    checks: A list that is not searchable cannot be searched.
    definedBy: ods
    source: "schema: searchable"
    since: 2
    steps:
      - try: {search: {dataSource: plain, text: Rioja}}
      - expectList: {nth: 1, rowCount: 4}

  - name: search/narrows-the-summary
    checks: A list's summary covers only the rows that a search has found.
    definedBy: ods
    source: "both renderers: list summary"
    since: 2
    app: apps/expenses.json
    steps:
      - search: {dataSource: costs, text: ferry}
      - expectListView: {costs: {summary: {$contains: {label: Fares, value: 100}}}}

  - name: filter/keeps-rows-with-that-value
    checks: Column filters keep the rows that have exactly the chosen value in every filtered column.
    definedBy: ods
    source: "schema: filterable"
    since: 2
    steps:
      - filterColumn: {dataSource: wines, field: colour, value: red}
      - expectList: {orderedRows: [{name: Rioja}, {name: Barolo}]}
      - filterColumn: {dataSource: wines, field: land, value: Italy}
      - expectList: {rows: [{name: Barolo}]}
      - filterColumn: {dataSource: wines, field: colour, value: ""}
      - expectList: {rows: [{name: Barolo}, {name: Soave}]}
      - filterColumn: {dataSource: wines, field: land, value: Spain}
      - try: {filterColumn: {dataSource: wines, field: name, value: Soave}}
      - expectList: {rows: [{name: Rioja}]}

  - name: filter/combines-with-a-search
    checks: A row must pass both the filters and the search.
    definedBy: ods
    source: "schema: filterable, searchable"
    since: 2
    steps:
      - filterColumn: {dataSource: wines, field: colour, value: red}
      - search: {dataSource: wines, text: Italy}
      - expectList: {rows: [{name: Barolo}]}

  - name: filter/narrows-the-summary
    checks: A list's summary covers only the rows that pass its filters.
    definedBy: ods
    source: "both renderers: list summary"
    since: 2
    app: apps/expenses.json
    steps:
      - filterColumn: {dataSource: costs, field: kind, value: rail}
      - expectListView: {costs: {summary: [{value: 2}, {value: 25}, {value: 8}, {value: 90.25}, {value: 11.75}]}}

  - name: sort/follows-a-sortable-header
    checks: A click on a sortable header sorts upward by that column, and each further click reverses the order.
    definedBy: ods
    source: "schema: sortable; both renderers: sort direction"
    since: 2
    steps:
      - clickColumnHeader: &name {dataSource: wines, field: name}
      - expectList: {sortField: name, sortDir: asc, orderedRows: [{name: Barolo}, {name: Cahors}, {name: Rioja}, {name: Soave}]}
      - clickColumnHeader: *name
      - expectList: {sortDir: desc, orderedRows: [{name: Soave}, {name: Rioja}, {name: Cahors}, {name: Barolo}]}
      - clickColumnHeader: *name
      - expectList: {sortDir: asc}
      - clickColumnHeader: {dataSource: wines, field: price}
      - try: {clickColumnHeader: {dataSource: wines, field: bottles}}
      - expectList: {orderedRows: [{price: 9}, {price: 14}, {price: 30.25}, {price: 112}]}

  - name: data/is-seeded
    checks: A data source starts with its seedData, and each row has an id of its own.
    definedBy: ods
    source: "schema: seedData; spec: Reserved Fields"
    app: apps/peaks.json
    steps:
      - expectRows:
          peaks: &seeded
            - {name: Scafell, _id: {$var: a}}
            - {name: Nevis, _id: {$var: b}}
            - {name: Arthur, _id: {$var: c}}
            - {name: Helvellyn, _id: {$var: d}}
      - expectList: {rows: *seeded}

  - name: data/sources-with-one-url-share-a-table
    checks: A row that is written through one data source is read through another with the same url.
    definedBy: ods
    source: "schema: dataSource.url"
    app: apps/peaks.json
    steps:
      - fill: {name: Lomond, height: 974}
      - clickButton: Save
      - expectRows:
          peaks: &all [{name: Scafell}, {name: Nevis}, {name: Arthur}, {name: Helvellyn}, {name: Lomond, _id: {$var: new}}]
          peaksWriter: *all

  - name: data/equal-rows-get-different-ids
    checks: Two submits of the same values store two rows, each with an id of its own.
    definedBy: ods
    source: "spec: Reserved Fields"
    app: apps/notes.json
    steps:
      - fill: {title: Rope}
      - clickButton: Save
      - fill: {title: Rope}
      - clickButton: Save
      - expectRows: {notes: [{title: Rope, _id: {$var: first}}, {title: Rope, _id: {$var: second}}]}

  - name: data/takes-its-fields-from-a-form
    checks: A data source with no fields gets those of the form that submits to it.
    definedBy: ods
    source: "schema: dataSource.fields"
    app: apps/jottings.json
    steps:
      - fill: {title: Tides, pages: 12}
      - clickButton: Save
      - expectList: {rows: [{title: Tides, pages: 12}]}

  - name: data/rows-have-a-creation-time
    checks: A new row's _createdAt is an ISO 8601 timestamp.
    definedBy: ods
    source: "spec: Reserved Fields"
    app: apps/notes.json
    steps:
      - fill: {title: Buy oars}
      - clickButton: Save
      - expectRows: {notes: [{_createdAt: {$matches: '^\d{4}-\d\d-\d\dT\d\d:\d\d'}}]}

  - name: data/rows-are-stamped-by-the-clock
    checks: A new row's _createdAt is the time that setClock has set.
    definedBy: koder
    needs: [driver:clock]
    app: apps/notes.json
    steps:
      - setClock: "2026-05-06T07:08:09Z"
      - fill: {title: Buy oars}
      - clickButton: Save
      - expectRows: {notes: [{_createdAt: {$time: "2026-05-06T07:08:09Z"}}]}
