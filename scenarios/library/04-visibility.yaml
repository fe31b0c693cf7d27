version: 1
app: apps/conditions.json
scenarios:
  - name: visible/follows-a-field
    checks: A component with visibleWhen shows only while a field equals, or does not equal, a value.
    definedBy: ods
    source: "schema: visibleWhen"
    steps:
      - expectVisible: [true, false, true, false, false]
      - fillForm: {order: {way: post}}
      - expectVisible: [true, true, false, true, true]
      - fillForm: {order: {way: shop}}
      - expectVisible: [true, false, true, false, false]

  - name: visible/watches-only-the-named-form
    checks: A visibleWhen with a form ignores a field of the same name in another form, and needs the whole value.
    definedBy: ods
    source: "schema: visibleWhen.form"
    since: 2
    app: apps/gifts.json
    steps:
      - fillForm: {order: {way: post}, card: {way: postcard}}
      - expectText: {nth: 4, visible: false}
      - fillForm: {order: {way: shop}, card: {way: post}}
      - expectText: {nth: 4, visible: true}

  - name: visible/watches-all-forms-if-none-is-named
    checks: A visibleWhen with no form looks for its field in all forms.
    definedBy: ods
    source: "schema: visibleWhen.form"
    since: 2
    needs: [visibleWhen:anyForm]
    app: apps/anyform.json
    steps:
      - expectText: {visible: false}
      - fillForm: {second: {way: post}}
      - expectText: {visible: true}

  - name: visible/follows-a-checkbox-and-a-blank
    checks: A condition can test whether a checkbox is ticked, and whether a field is blank.
    definedBy: ods
    source: "schema: visibleWhen, visible; both renderers: evaluateBool"
    since: 2
    app: apps/gifts.json
    steps:
      - expectVisible: [true, true, false, false, true, false, false, false]
      - fillForm: {order: {wrap: true}, card: {greeting: Hello}}
      - expectVisible: [true, true, false, true, false, true, false, true]
      - fillForm: {order: {wrap: false}}
      - expectVisible: [true, true, false, false, false, true, false, false]

  - name: visible/needs-all-its-conditions
    checks: A component with both visible and visibleWhen shows only while both hold.
    definedBy: ods
    source: "schema: visible, visibleWhen"
    since: 2
    app: apps/gifts.json
    steps:
      - fillForm: {order: {way: post}}
      - expectText: {visible: false}
      - fillForm: {card: {greeting: Happy birthday}}
      - expectText: {visible: true}
      - fillForm: {order: {way: shop}}
      - expectText: {visible: false}

  - name: visible/compares-the-row-count
    checks: The limits countEquals, countMin and countMax are inclusive, may be zero, and must all hold.
    definedBy: ods
    source: "schema: visibleWhen"
    since: 2
    app: apps/larder.json
    steps:
      - expectVisible: [true, false, false, false, true, false, true, false, true, false, false, false, true, false]

  - name: visible/follows-the-row-count
    checks: A component that depends on a row count appears and disappears as rows are stored.
    definedBy: ods
    source: "schema: visibleWhen.source"
    app: apps/basket.json
    steps:
      - expectVisible: [true, true, true, false, false]
      - fill: {title: Bread}
      - clickButton: Save
      - expectVisible: [true, true, false, true, true]
      - fill: {title: Milk}
      - clickButton: Save
      - expectVisible: [true, true, false, true, true]
      - fill: {title: Figs}
      - clickButton: Save
      - expectVisible: [true, true, false, true, false]

  - name: visible/follows-an-expression
    checks: A visible expression compares a field or tests it, and blank, 0 and false count as false.
    definedBy: ods
    source: "schema: visible; both renderers: evaluateBool"
    app: apps/expressions.json
    steps:
      - expectVisible: &off [true, false, true, false, true]
      - fill: {size: L}
      - expectVisible: [true, true, false, true, false]
      - fill: {size: "0"}
      - expectVisible: *off
      - fill: {size: "false"}
      - expectVisible: *off

  - name: visible/hidden-controls-take-no-input
    checks: A hidden button does nothing until it is shown.
    definedBy: ods
    source: "schema: visibleWhen"
    steps:
      - try: {clickButton: Track}
      - expectMessage: null
      - fillForm: {order: {way: post}}
      - clickButton: Track
      - expectMessage: {text: On its way}
