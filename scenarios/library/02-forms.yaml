version: 1
app: apps/notes.json
scenarios:
  - name: form/describes-its-fields
    checks: A form shows its fields in order and blank, and a field with no label shows its name.
    definedBy: ods
    source: "schema: fieldDefinition; both renderers: label"
    steps:
      - expectForm:
          id: note
          fields:
            - {name: title, type: text, label: Title, required: true, value: "", error: null}
            - {name: body, type: multiline, label: body, required: false, value: "", error: null}

  - name: form/filling-replaces-the-value
    checks: Filling a field replaces its value, and stores nothing.
    definedBy: ods
    source: "driver contract: fillField"
    steps:
      - fill: {title: A long first draft}
      - expectForm: {values: {title: A long first draft}}
      - fill: {title: Short}
      - expectForm: {values: {title: Short}}
      - expectValues: {note: {title: Short}}
      - fill: {title: ""}
      - expectForm: {values: {title: ""}}
      - expectValues: {note: {title: ""}}
      - expectRows: {notes: []}

  - name: form/takes-all-eight-types
    checks: Each type of field that is drawn holds the value that it was given.
    definedBy: ods
    source: "schema: fieldDefinition.type"
    app: apps/fields.json
    steps:
      - expectForm:
          fields: [{type: text}, {type: email}, {type: multiline}, {type: date}, {type: datetime}, {type: select}, {type: number}, {type: checkbox}]
      - fill: &booking
          guest: Ida
          email: ida@example.com
          wishes: "Quiet\nSea view"
          arrival: 2026-03-04
          dinner: 2026-03-04T19:30
          room: double
          nights: 7
          breakfast: true
      - expectForm: {values: *booking}
      - expectValues: {booking: *booking}
      - fill: {breakfast: false}
      - expectForm: {values: {breakfast: false}}

  - name: submit/stores-each-type-of-value
    checks: A submit stores the value of each type of field, and for a select the option and not its label.
    definedBy: ods
    source: "schema: submit, optionLabels"
    needs: [action:submit]
    app: apps/fields.json
    steps:
      - fill: *booking
      - clickButton: Book
      - expectRows:
          bookings: [{guest: Ida, email: ida@example.com, wishes: "Quiet\nSea view", arrival: 2026-03-04, room: double, nights: 7, breakfast: true}]
      - expectRows: {bookings: [{dinner: {$matches: "^2026-03-04[T ]19:30"}}]}

  - name: form/several-keep-their-own-values
    checks: Two forms with a field of the same name keep separate values, and a submit clears only its own.
    definedBy: ods
    source: "schema: form.id"
    app: apps/twins.json
    steps:
      - fillForm: {right: {title: Crate}}
      - expectValues: {left: {title: ""}}
      - fillForm: {left: {title: Postcard}}
      - clickButton: Save
      - expectValues: {left: {title: ""}, right: {title: Crate}}

  - name: form/read-only-fields-keep-their-values
    checks: Typing in a readOnly field changes nothing, and its value is stored with the rest.
    definedBy: ods
    source: "schema: readOnly"
    since: 2
    needs: [action:submit]
    app: apps/sealed.json
    steps:
      - try: {fill: {holder: Omar}}
      - try: {fill: {mail: omar@example.com}}
      - try: {fill: {terms: A week}}
      - try: {fill: {signed: 2026-02-02}}
      - try: {fill: {filed: "2026-02-02T02:02"}}
      - try: {fill: {acres: 9}}
      - fill: {title: Meadow}
      - clickButton: Save
      - expectRows:
          deeds: [{title: Meadow, holder: Ida, mail: ida@example.com, terms: Forever, signed: 2025-05-05, filed: "2025-05-05T05:05", acres: 3}]

  - name: form/read-only-choices-keep-their-values
    checks: A select or a checkbox that is readOnly cannot be changed.
    definedBy: ods
    source: "schema: readOnly"
    since: 2
    needs: [action:submit]
    app: apps/sealed.json
    steps:
      - try: {fill: {kind: wood}}
      - try: {fill: {paid: false}}
      - expectValues: {deed: {kind: farm, paid: true}}

  - name: form/shows-placeholders-and-option-labels
    checks: A field shows its placeholder, and a select shows optionLabels in place of its options.
    definedBy: ods
    source: "schema: placeholder, options, optionLabels"
    since: 2
    app: apps/profile.json
    steps:
      - expectFormView:
          profile:
            nick: {placeholder: What friends call you, readOnly: false}
            bio: {placeholder: A few lines}
            size: {options: [{value: s, label: Small}, {value: m, label: Medium}, {value: l, label: Large}]}
            side: {options: [{value: port, label: port}, {value: starboard, label: starboard}]}

  - name: form/shows-the-currency-symbol
    checks: Read-only and computed fields show their values, with the symbol from the settings if they are currency.
    definedBy: ods
    source: "schema: currency, readOnly, formula, settings; both renderers: symbol first"
    since: 2
    needs: [formulas]
    app: apps/profile.json
    steps:
      - expectFormView:
          profile:
            fee: {readOnly: true, text: £12.25}
            berth: {readOnly: true, text: 4}
            motto: {readOnly: true, text: Onward}
            twice: {readOnly: true, text: £36.75}

  - name: submit/takes-options-from-a-source
    checks: A select with optionsFrom offers only the values that pass its filter.
    definedBy: ods
    source: "schema: optionsFrom"
    needs: [action:submit]
    app: apps/towns.json
    steps:
      - fill: {country: Wales, town: Tenby}
      - try: {fill: {town: Bergen}}
      - clickButton: Save
      - expectRows: {visits: [{town: Tenby}]}

  - name: form/options-follow-the-field-that-filters-them
    checks: The options of a dependent select change when the field that filters them changes.
    definedBy: ods
    source: "schema: optionsFrom.filter"
    since: 2
    needs: [action:submit]
    app: apps/lookup.json
    steps:
      - fill: {land: Norway, town: Bergen}
      - fill: {land: Wales, town: Conwy}
      - try: {fill: {town: Dubbo}}
      - expectValues: {place: {town: Conwy}}

  - name: form/options-from-a-source-come-first
    checks: With both options and optionsFrom, a select offers the values of the data source.
    definedBy: ods
    source: "schema: optionsFrom"
    since: 2
    needs: [action:submit]
    app: apps/lookup.json
    steps:
      - fill: {country: Norway}
      - try: {fill: {country: Atlantis}}
      - expectValues: {place: {country: Norway}}

  - name: form/offers-each-option-once
    checks: A value that several rows of optionsFrom share is offered once.
    definedBy: ods
    source: "both renderers: optionsFrom"
    since: 2
    app: apps/lookup.json
    steps:
      - expectFormView: {place: {country: {options: {$anyOrder: [{value: Wales}, {value: Norway}, {value: New South Wales}]}}}}

  - name: form/a-user-field-is-text-without-multi-user
    checks: In an app with one user, a field of the type user takes any text.
    definedBy: ods
    source: "README: Field Types"
    since: 2
    needs: [action:submit]
    app: apps/errands.json
    steps:
      - fill: {title: Post, runner: Anyone at all}
      - clickButton: Save
      - expectRows: {errands: [{title: Post, runner: Anyone at all}]}

  - name: form/a-user-field-offers-the-users
    checks: With several users, a field of the type user offers each by name, and stores the username.
    definedBy: ods
    source: "README: Field Types; schema: CURRENT_USER.USERNAME; both renderers: user picker"
    since: 2
    needs: [action:submit]
    app: apps/crew.json
    steps:
      - registerUser: {email: omar@example.com, displayName: Omar Aziz}
      - loginAsNew: {email: ida@example.com, displayName: Ida Berg}
      - expectFormView:
          errand: {runner: {options: {$anyOrder: [{label: Ida Berg, value: {$var: ida}}, {label: Omar Aziz, value: {$var: omar}}]}}}
      - fill: {runner: {$var: omar}}
      - clickButton: Save
      - expectRows: {errands: [{runner: {$var: omar}, author: {$var: ida}}]}

  - name: default/follows-the-clock
    checks: CURRENTDATE and NOW give the date and time at which the form is first shown.
    definedBy: ods
    source: "schema: default; both renderers: letter case"
    app: apps/defaults.json
    steps:
      - expectValues: {loan: {lent: 2026-01-01, stamped: {$matches: "^2026-01-01[T ]00:00$"}}}
      - restart: {clock: "2026-06-15T12:30:00Z"}
      - expectValues: {loan: {lent: 2026-06-15, stamped: {$matches: "^2026-06-15[T ]12:30$"}}}
      - expectForm: {values: {lent: 2026-06-15}}

  - name: default/adds-days-and-months
    checks: A default such as +7d or +2m counts from the day on which the form is first shown.
    definedBy: ods
    source: "schema: default"
    app: apps/defaults.json
    steps:
      - expectForm: {values: {due: 2026-01-08, review: 2026-03-01}}
      - restart: {clock: "2026-12-27T12:00:00Z"}
      - expectForm: {values: {due: 2027-01-03, review: 2027-02-27}}

  - name: default/counts-back
    checks: A default such as -3d gives a date in the past.
    definedBy: ods
    source: "schema: default; spec: Magic values"
    since: 2
    needs: [default:pastOffset]
    app: apps/backdated.json
    steps:
      - expectForm: {values: {since: 2025-12-29}}

  - name: default/fills-each-type
    checks: A select, a number, a checkbox, a date and a datetime each start with their default, in their own format.
    definedBy: ods
    source: "schema: default"
    since: 2
    app: apps/ledger.json
    steps:
      - restart: {clock: "2026-01-05T12:45:00Z"}
      - expectForm: {values: {kind: out, count: 0, paid: true, due: {$matches: "^2026-01-15[T ]12:45$"}, day: 2026-01-05}}

  - name: default/gives-way-to-what-is-filled
    checks: The user can change a default, and the other defaults stay.
    definedBy: ods
    source: "schema: default"
    app: apps/defaults.json
    steps:
      - fill: {lent: 2025-11-30}
      - expectValues: {loan: {lent: 2025-11-30, branch: Harbour Street}}

  - name: default/gives-way-to-what-is-kept-or-passed
    checks: A default does not replace a value that a submit preserved, or that navigate passed to the form.
    definedBy: ods
    source: "schema: preserveFields, withData"
    since: 2
    needs: [action:submit, action:navigate]
    app: apps/ledger.json
    steps:
      - fill: {clerk: Omar}
      - clickButton: Save
      - expectForm: {values: {clerk: Omar}}
      - clickButton: Hand over
      - expectForm: {values: {clerk: Omar, till: North}}

  - name: default/is-stored
    checks: A submit stores the defaults that the user has not changed.
    definedBy: ods
    source: "schema: default"
    app: apps/defaults.json
    steps:
      - fill: {branch: Mill Lane}
      - clickButton: Save
      - expectRows: {loans: [{lent: 2026-01-01, due: 2026-01-08, branch: Mill Lane}]}

  - name: default/is-stored-and-returns
    checks: A form that a submit has cleared has its defaults again, as in ODS's React renderer but not in its Flutter one.
    definedBy: koder
    needs: [default:afterSubmit]
    app: apps/defaults.json
    steps:
      - fill: {branch: Mill Lane}
      - clickButton: Save
      - expectForm: {values: {branch: Harbour Street}}
