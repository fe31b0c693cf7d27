version: 1
app: apps/rules.json
scenarios:
  - name: validate/a-failed-submit-stores-and-claims-nothing
    checks: A submit with a blank required field stores nothing, keeps what was typed, and does not report success.
    definedBy: ods
    source: "schema: required; both renderers: executeActions"
    app: apps/notes.json
    steps:
      - fill: {body: No title yet}
      - clickButton: Save
      - expectRows: {notes: []}
      - expectMessage: {$not: {$oneOf: [{text: Noted}, {level: success}]}}
      - expectForm: {values: {body: No title yet}}
      - fill: {title: Now titled}
      - clickButton: Save
      - expectRows: {notes: [{body: No title yet}]}

  - name: validate/marks-the-field-until-it-is-put-right
    checks: A submit that fails shows an error at the field, until a submit succeeds.
    definedBy: ods
    source: "driver contract: FormSnapshot.error, Non-Goals"
    app: apps/notes.json
    steps:
      - fill: {body: No title yet}
      - clickButton: Save
      - expectForm: {invalid: [title]}
      - fill: {title: Now titled}
      - clickButton: Save
      - expectForm: {invalid: []}

  - name: validate/needs-every-required-field
    checks: Each required field must have a value, and zero counts as one.
    definedBy: ods
    source: "schema: required"
    since: 2
    needs: [action:submit]
    app: apps/permit.json
    steps:
      - fill: {name: Ida, boats: 0}
      - clickButton: Save
      - fill: {zone: west, boats: ""}
      - clickButton: Save
      - fill: {name: "", boats: 0}
      - clickButton: Save
      - expectRows: {permits: []}
      - fill: {name: Ida}
      - clickButton: Save
      - expectRows: {permits: [{name: Ida, boats: 0, zone: west}]}

  - name: validate/a-select-holds-one-of-its-options
    checks: A value that was passed to a select, and is not one of its options, stops a submit.
    definedBy: ods
    source: "both renderers: validateFields"
    since: 2
    needs: [action:submit, action:navigate]
    app: apps/permit.json
    steps:
      - clickButton: Copy an old zone
      - fill: {name: Ida, boats: 1}
      - clickButton: Save
      - expectRows: {permits: []}

  - name: validate/spaces-are-blank
    checks: A required field that holds only spaces is blank.
    definedBy: ods
    source: "both renderers: validateFields"
    needs: [action:submit]
    app: apps/notes.json
    steps:
      - fill: {title: "   "}
      - clickButton: Save
      - expectRows: {notes: []}

  - name: validate/an-empty-form-fails
    checks: A form in which nothing was filled is not stored.
    definedBy: ods
    source: "both renderers: handleSubmit"
    needs: [action:submit]
    steps:
      - clickButton: Save
      - expectRows: {entries: []}
      - expectMessage: {$not: {text: Entered}}

  - name: validate/email
    checks: An email field takes only an address with an @ and a dot after it.
    definedBy: ods
    source: "both renderers: validateField"
    needs: [action:submit]
    steps:
      - fill: {email: ida}
      - clickButton: Save
      - fill: {email: ida@example}
      - clickButton: Save
      - expectRows: {entries: []}
      - expectMessage: {$not: {text: Entered}}
      - fill: {email: ida@example.com}
      - clickButton: Save
      - expectRows: {entries: [{email: ida@example.com}]}

  - name: validate/marks-a-wrong-email
    checks: A submit with a wrong email address shows an error at that field.
    definedBy: ods
    source: "schema: validation; driver contract: FormSnapshot; both renderers: email check"
    needs: [action:submit]
    steps:
      - fill: {email: ida}
      - clickButton: Save
      - expectForm: {invalid: [email]}

  - name: validate/min-and-max-are-inclusive
    checks: A number below min or above max is marked and not stored, and the limits themselves are valid.
    definedBy: ods
    source: "schema: validation.min, validation.max"
    needs: [action:submit]
    steps:
      - fill: {age: 17}
      - clickButton: Save
      - expectForm: {invalid: [age]}
      - fill: {age: 65.5}
      - clickButton: Save
      - expectForm: {invalid: [age]}
      - fill: {age: 100}
      - clickButton: Save
      - expectRows: {entries: []}
      - fill: {age: 18}
      - clickButton: Save
      - fill: {age: 65}
      - clickButton: Save
      - expectRows: {entries: [{age: 18}, {age: 65}]}

  - name: validate/a-limit-may-be-zero-and-stand-alone
    checks: A min or a max applies without the other, even if it is zero.
    definedBy: ods
    source: "schema: validation.min, validation.max"
    since: 2
    needs: [action:submit]
    app: apps/limits.json
    steps:
      - fill: {stock: -1}
      - clickButton: Save
      - fill: {stock: 0, frost: 0.5}
      - clickButton: Save
      - expectRows: {entries: []}
      - fill: {frost: -3}
      - clickButton: Save
      - expectRows: {entries: [{stock: 0, frost: -3}]}

  - name: validate/min-length
    checks: A text shorter than minLength is marked and not stored, and one of that length is valid.
    definedBy: ods
    source: "schema: validation.minLength"
    needs: [action:submit]
    steps:
      - fill: {nick: Jo}
      - clickButton: Save
      - expectForm: {invalid: [nick]}
      - fill: {nick: Joe}
      - clickButton: Save
      - expectRows: {entries: [{nick: Joe}]}

  - name: validate/a-pattern-is-not-anchored
    checks: A value must contain a match of the pattern, in the same letter case.
    definedBy: ods
    source: "schema: validation.pattern; both renderers: validateField"
    needs: [action:submit]
    steps:
      - fill: {code: b2}
      - clickButton: Save
      - expectForm: {invalid: [code]}
      - fill: {code: gate B2 west}
      - clickButton: Save
      - expectRows: {entries: [{code: gate B2 west}]}

  - name: validate/rules-add-to-the-type
    checks: An email field with rules of its own must still hold an address, and minLength applies to multiline text.
    definedBy: ods
    source: "schema: validation; both renderers: validateField"
    since: 2
    needs: [action:submit]
    app: apps/limits.json
    steps:
      - fill: {work: ida.example.com}
      - clickButton: Save
      - fill: {work: ida@example.com, story: Hi}
      - clickButton: Save
      - expectRows: {entries: []}

  - name: validate/skips-optional-fields-that-are-blank
    checks: The rules of a field that is not required do not apply while it is blank.
    definedBy: ods
    source: "schema: required, validation; both renderers: validateFields"
    since: 2
    needs: [action:submit]
    app: apps/limits.json
    steps:
      - fill: {title: Only this, zip: "12"}
      - fill: {zip: ""}
      - clickButton: Save
      - expectRows: {entries: [{title: Only this}]}

  - name: validate/shows-the-message-of-the-rule
    checks: A field that breaks a rule shows the rule's own message.
    definedBy: ods
    source: "schema: validation.message"
    since: 2
    needs: [action:submit]
    app: apps/limits.json
    steps:
      - fill: {zip: "12345", story: Hi, crew: 1}
      - clickButton: Save
      - expectForm: {errors: {zip: Four digits please, story: Tell us more, crew: Two to four}}
      - fill: {crew: 5}
      - clickButton: Save
      - expectForm: {errors: {crew: Two to four}}

  - name: validate/spares-hidden-and-read-only-fields
    checks: A required field does not stop a submit while it is hidden or if it is readOnly.
    definedBy: ods
    source: "schema: fieldDefinition.visibleWhen; both renderers: validateFields"
    needs: [action:submit]
    app: apps/travel.json
    steps:
      - fill: {way: car}
      - clickButton: Save
      - fill: {way: train}
      - clickButton: Save
      - expectRows: {trips: [{way: train}]}
