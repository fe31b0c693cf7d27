version: 1
app: apps/invoice.json
scenarios:
  - name: formula/follows-its-fields
    checks: A formula is blank until all its fields have values, and then follows them.
    definedBy: ods
    source: "schema: formula; both renderers: evaluateFormula"
    needs: [formulas]
    steps:
      - expectValues: {line: {total: "", client: ""}}
      - fill: {hours: 5}
      - expectForm: {values: {total: ""}}
      - fill: {rate: 10}
      - expectForm: {values: {total: 50}}
      - fill: {hours: 6}
      - expectValues: {line: {total: 60}}

  - name: formula/joins-text
    checks: The formula of a text field puts its fields' values into its text.
    definedBy: ods
    source: "schema: formula; both renderers: blank fields"
    needs: [formulas]
    steps:
      - fill: {first: Ida}
      - expectValues: {line: {client: ""}}
      - fill: {last: Berg}
      - expectValues: {line: {client: Ida Berg}}

  - name: formula/keeps-precedence-and-two-decimals
    checks: A result with a fraction has two decimals, and a division by zero gives a blank.
    definedBy: ods
    source: "spec: Math; both renderers: evaluateFormula"
    needs: [formulas]
    steps:
      - fill: {hours: 0.5, rate: 3}
      - expectForm: {values: {total: "1.50", share: "2.83"}}
      - fill: {rate: 0}
      - expectForm: {values: {total: 0, share: ""}}

  - name: formula/follows-the-rules-of-arithmetic
    checks: Operators go by precedence and then from left to right, values may be negative, and a text field does no arithmetic.
    definedBy: ods
    source: "spec: Math; schema: formula"
    since: 2
    needs: [formulas]
    app: apps/sums.json
    steps:
      - fill: {a: 24, b: 4}
      - expectForm: {values: {minus: 19, over: 3, mixed: 32, divided: 30, grouped: -40, span: 24-4, twice: 576}}
      - fill: {a: -24, b: -4}
      - expectForm: {values: {minus: -21, over: 3, mixed: -32, divided: -30, grouped: 40, twice: 576}}

  - name: formula/is-not-stored
    checks: A submit does not store the result of a formula.
    definedBy: ods
    source: "schema: formula"
    needs: [formulas, action:submit]
    steps:
      - fill: {hours: 2, rate: 30}
      - clickButton: Save
      - expectRows: {lines: [{hours: 2, rate: 30, total: ""}]}

  - name: formula/computed-fields-are-stored
    checks: A submit stores its computedFields, which may be the time, a choice, arithmetic or text.
    definedBy: ods
    source: "schema: computedFields; spec: Formulas & Expressions; both renderers: quotes"
    needs: [formulas, action:submit]
    app: apps/marks.json
    steps:
      - fill: {pupil: Ida, score: 9}
      - clickButton: Save
      - fill: {pupil: Omar, score: 10}
      - clickButton: Save
      - expectRows:
          marks:
            - {pupil: Ida, result: fail, own: "yes", doubled: 18, note: Marked for Ida, at: {$matches: '^\d{4}-\d\d-\d\dT\d\d:\d\d'}}
            - {pupil: Omar, result: pass, own: "no"}

  - name: formula/compares-with-each-operator
    checks: In a computed field, == and != compare text, and the other four operators compare numbers.
    definedBy: ods
    source: "spec: Ternary; both renderers: quotes, decimals"
    since: 2
    needs: [formulas, action:submit]
    app: apps/grades.json
    steps:
      - fill: {pupil: Ida, score: 9}
      - clickButton: Save
      - fill: {pupil: Omar, score: 10}
      - clickButton: Save
      - fill: {pupil: ida, score: 10.5}
      - clickButton: Save
      - expectRows:
          grades:
            - {pupil: Ida, gt: "n", ge: "n", lt: "y", le: "y", eq: "y", ne: "n", half: "4.50"}
            - {pupil: Omar, gt: "n", ge: "y", lt: "n", le: "y", eq: "n", ne: "y", half: 5}
            - {pupil: ida, gt: "y", ge: "y", lt: "n", le: "n", eq: "n", ne: "y"}

  - name: summary/follows-the-data
    checks: A summary starts at 0 with no rows, and follows the rows that are stored.
    definedBy: ods
    source: "README: Aggregate Expression Syntax; both renderers: formatNumber"
    app: apps/tally.json
    steps:
      - expectSummary: {label: Birds seen, value: 0}
      - expectSummary: {nth: 1, label: Mean wing, value: 0}
      - expectSummary: {nth: 2, label: Owls, value: 0}
      - fill: {title: Owl}
      - clickButton: Save
      - fill: {title: Jay}
      - clickButton: Save
      - fill: {title: Wren}
      - clickButton: Save
      - expectSummary: {value: 3}
      - expectSummary: {nth: 1, value: 0}
      - expectSummary: {nth: 2, value: "33.33"}

  - name: summary/follows-every-change
    checks: Aggregates in a summary and in a text follow a submit, a row's update and its deletion.
    definedBy: ods
    source: "README: Aggregate Expression Syntax"
    since: 2
    needs: [action:submit, action:update, action:delete]
    app: apps/tides.json
    steps:
      - fill: {port: Wick, metres: 3}
      - clickButton: Save
      - expectText: {content: 2 tides}
      - expectSummary: {value: 7}
      - clickRowAction: {dataSource: tides, row: {port: Wick}, label: Ebb}
      - expectSummary: {value: 5}
      - clickRowAction: {dataSource: tides, row: {port: Oban}, label: Delete}
      - expectText: {content: 1 tides}
      - expectSummary: {value: 1}

  - name: summary/skips-cells-that-are-not-numbers
    checks: SUM, AVG, MIN and MAX, in any letter case, pass over values that are not numbers.
    definedBy: ods
    source: "README: Aggregate Expression Syntax; both renderers: compute"
    app: apps/takings.json
    steps:
      - expectSummary: {label: Sum, value: 50}
      - expectSummary: {nth: 1, label: Mean, value: "16.67"}
      - expectSummary: {nth: 2, label: Range, value: 9 to 30}

  - name: summary/takes-negatives-fractions-and-blanks
    checks: Aggregates count negative numbers, fractions and zeros, pass over blanks, and give 0 with no rows.
    definedBy: ods
    source: "README: Aggregate Expression Syntax; both renderers: compute"
    since: 2
    app: apps/weather.json
    steps:
      - expectSummary: {nth: 1, label: Range, value: -12 to -1}
      - expectSummary: {nth: 2, label: Mean, value: 3}
      - expectSummary: {nth: 3, label: Rain, value: 9}
      - expectSummary: {nth: 6, label: Empty, value: 0 0 0 0}

  - name: summary/mixes-text-and-several-aggregates
    checks: A value may be plain text, or hold several aggregates, each with its own source and filter.
    definedBy: ods
    source: "schema: summary.value"
    since: 2
    app: apps/weather.json
    steps:
      - expectSummary: {label: Station, value: Lerwick}
      - expectSummary: {nth: 4, label: Both, value: "4 days, 1 gale, -26 degrees"}
      - expectSummary: {nth: 5, label: Light, value: "1 of 2, 50"}

  - name: summary/filters-by-a-field
    checks: With field=value, COUNT and PCT count only the rows that match.
    definedBy: ods
    source: "README: Aggregate Expression Syntax"
    app: apps/takings.json
    steps:
      - expectSummary: {nth: 3, label: Cash, value: 3}
      - expectSummary: {nth: 4, label: Card, value: 25%}
      - expectSummary: {nth: 5, label: Cheque, value: 0}

  - name: summary/filters-by-a-third-argument
    checks: An aggregate such as {PCT(source, field, value)} counts only the rows that match.
    definedBy: ods
    source: "schema: text.content"
    app: apps/weather.json
    steps:
      - expectSummary: {nth: 7, label: Listed, value: 50}

  - name: summary/aggregates-resolve-in-text-too
    checks: A text shows the results of its aggregates.
    definedBy: ods
    source: "schema: text.content"
    needs: [summary]
    app: apps/takings.json
    steps:
      - expectText: {content: 4 sales took 50}
