# Each of these expects something that ODS leaves open.
version: 1
scenarios:
  - name: rows
    checks: An unsorted list is in the order of insertion.
    app: ../library/apps/peaks.json
    steps:
      - expectList: {orderedRows: [{name: Scafell}, {name: Nevis}, {name: Arthur}, {name: Helvellyn}]}
  - name: ties
    checks: Equal values keep the order of insertion.
    app: ../library/apps/peaks.json
    steps:
      - expectList: {nth: 3, orderedRows: [{name: Arthur}, {name: Scafell}, {name: Helvellyn}, {name: Nevis}]}
  - name: ids
    checks: Ids count up.
    app: ../library/apps/peaks.json
    steps:
      - expectRows: {peaks: {$contains: {name: Scafell, _id: {$matches: "^0+1"}}}}
  - name: cursor
    checks: The first record is the oldest.
    app: ../library/apps/cards.json
    steps:
      - clickButton: First
      - expectForm: {values: {word: owl}}
  - name: clock
    checks: A default that shows follows the clock.
    app: ../library/apps/defaults.json
    steps:
      - setClock: "2026-06-15T12:00:00Z"
      - expectForm: {values: {lent: 2026-06-15}}
