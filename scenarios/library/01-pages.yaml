version: 1
app: apps/notes.json
scenarios:
  - name: page/opens-the-start-page
    checks: The app opens on its startPage, with no message.
    definedBy: ods
    source: "schema: startPage"
    steps:
      - expectPage: {id: home, title: My notes}
      - expectMessage: null

  - name: page/lists-its-content-in-order
    checks: A page shows its components in the order of its content.
    definedBy: ods
    source: "driver contract: pageContent"
    steps:
      - expectContent:
          - {kind: text, visible: true, content: Jot something down}
          - {kind: form, visible: true}
          - {kind: button, visible: true, label: Save, enabled: true}
          - {kind: list, visible: true}
          - {kind: button, visible: true, label: Read more, enabled: true}

  - name: page/ignores-unknown-components-and-actions
    checks: A component or an action of an unknown kind is passed over.
    definedBy: ods
    source: "both renderers: unknown components and actions"
    app: apps/unknowns.json
    steps:
      - expectContent: [{kind: text}, {kind: text}, {kind: button}]
      - clickButton: Go on
      - expectMessage: {text: Still here}

  - name: page/ignores-unknown-style-hints
    checks: Style hints, known or not, change neither the text nor the behavior of a component.
    definedBy: ods
    source: "schema: styleHint"
    since: 2
    app: apps/styled.json
    steps:
      - expectContent: [{visible: true, content: Sails}, {visible: true, content: Ropes}, {visible: true, label: Hoist}]
      - expectButton: {enabled: true}
      - clickButton: Hoist
      - expectMessage: {text: Hoisted}

  - name: text/is-plain-by-default
    checks: A plain text keeps its Markdown signs, and does not replace a field's name with its value.
    definedBy: ods
    source: "schema: format; spec: Formulas & Expressions"
    since: 2
    app: apps/verbatim.json
    steps:
      - fill: {name: Ida}
      - expectText: {content: "Be **bold**"}
      - expectText: {nth: 1, content: "Hello **{name}**"}

  - name: text/renders-markdown
    checks: A text in the format markdown shows its words and aggregates without the Markdown signs.
    definedBy: ods
    source: "schema: format"
    since: 2
    needs: [text:markdown, summary]
    app: apps/readme.json
    steps:
      - expectText: {content: "Be bold, brief and kind"}
      - expectText: {nth: 1, content: 2 tips}

  - name: menu/opens-pages
    checks: A menu item opens the page that it maps to.
    definedBy: ods
    source: "schema: menu"
    steps:
      - clickMenuItem: About
      - expectPage: {id: about, title: About these notes}
      - expectText: {content: Kept on this device}
      - clickMenuItem: Notes
      - expectPage: {id: home, title: My notes}

  - name: navigate/opens-the-target
    checks: The action navigate opens its target page.
    definedBy: ods
    source: "schema: navigate"
    steps:
      - clickButton: Read more
      - expectPage: {id: about, title: About these notes}
      - clickButton: Back
      - expectPage: {id: home, title: My notes}

  - name: navigate/keeps-the-data
    checks: Stored rows are still listed after a visit to another page.
    definedBy: ods
    source: "schema: dataSource"
    steps:
      - fill: {title: Buy oars}
      - clickButton: Save
      - clickMenuItem: About
      - clickMenuItem: Notes
      - expectList: {rows: [{title: Buy oars}]}

  - name: navigate/ignores-an-unknown-target
    checks: Navigating to a page that does not exist leaves the current page open.
    definedBy: ods
    source: "both renderers: navigateTo"
    needs: [action:navigate]
    app: apps/signup.json
    steps:
      - clickButton: Nowhere
      - expectPage: {id: home, title: Sign up}

  - name: navigate/prefills-a-form
    checks: With populateForm and withData, navigate fills a form on the new page, and replaces each {field}.
    definedBy: ods
    source: "schema: populateForm, withData; both renderers: {field}"
    needs: [action:navigate]
    app: apps/signup.json
    steps:
      - fill: {name: Ida}
      - clickButton: Sample badge
      - expectPage: {id: thanks, title: Thank you}
      - expectForm: {values: {caption: Hello Ida}}

  - name: input/counts-visible-buttons-with-one-label
    checks: Of several visible buttons with one label, the driver clicks the one that it is asked for.
    definedBy: ods
    source: "driver contract: clickButton"
    app: apps/twins.json
    steps:
      - fillForm: {left: {title: Postcard}, right: {title: Crate}}
      - clickButton: {label: Save, occurrence: 1}
      - expectRows: {parcels: [{title: Crate}], letters: []}
      - clickButton: {label: Save, occurrence: 0}
      - expectRows: {letters: [{title: Postcard}]}

  - name: help/has-an-overview-and-follows-the-page
    checks: The user can read the help's overview, and the help of the current page only.
    definedBy: ods
    source: "schema: help"
    since: 2
    app: apps/guide.json
    steps:
      - expectHelp: {overview: All about the boat, page: Mind the boom}
      - clickMenuItem: Galley
      - expectHelp: {page: Tie down the kettle}
      - clickMenuItem: Hold
      - expectHelp: {overview: All about the boat, page: ""}

  - name: tour/runs-on-first-launch
    checks: A tour shows its steps in order on the first launch, and opens the page of each.
    definedBy: ods
    source: "schema: tour"
    since: 2
    app: apps/tour.json
    steps:
      - expectTourStep: {title: Welcome, content: Come aboard}
      - expectPage: {id: home}
      - nextTourStep
      - expectTourStep: {title: The galley, content: We cook here}
      - expectPage: {id: galley}
      - nextTourStep
      - expectTourStep: {title: Farewell}
      - nextTourStep
      - expectTourStep: null

  - name: theme/is-as-specified
    checks: The theme, logo and favicon are those of the spec.
    definedBy: ods
    source: "schema: theme, logo, favicon"
    app: apps/themed.json
    steps:
      - expectTheme:
          base: nord
          mode: dark
          headerStyle: solid
          overrides: {primary: "#0b7285", fontSans: Georgia}
          logo: {$contains: "data:image/svg+xml,"}
          favicon: "data:,"

  - name: theme/has-defaults
    checks: An app with no theme gets indigo, the system's mode and a light header.
    definedBy: ods
    source: "schema: theme"
    steps:
      - expectTheme: {base: indigo, mode: system, headerStyle: light, logo: null, favicon: null}
