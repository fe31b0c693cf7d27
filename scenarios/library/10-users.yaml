version: 1
app: apps/club.json
scenarios:
  - name: auth/starts-with-a-guest
    checks: Nobody is logged in at the start, logging out is then harmless, and an unknown user cannot log in.
    definedBy: ods
    source: "driver contract: Auth"
    steps:
      - expectUser: null
      - logout
      - expectUser: null
      - login: {email: ida@example.com, succeeds: false}

  - name: auth/register-login-logout
    checks: A registered user is the current user from the login until the logout, and not before.
    definedBy: ods
    source: "driver contract: Auth"
    steps:
      - registerUser: {email: ida@example.com, displayName: Ida Berg, id: {$var: ida}}
      - expectUser: null
      - login: ida@example.com
      - expectUser: {id: {$var: ida}, email: ida@example.com, displayName: Ida Berg, roles: [user]}
      - logout
      - expectUser: null

  - name: auth/refuses-a-wrong-password
    checks: A login with the wrong password fails, and one with the right password then succeeds.
    definedBy: ods
    source: "driver contract: Auth"
    steps:
      - registerUser: ida@example.com
      - login: {email: ida@example.com, password: low-water-17, succeeds: false}
      - expectUser: null
      - login: ida@example.com

  - name: auth/refuses-a-second-account-for-one-email
    checks: An email address can have only one account.
    definedBy: ods
    source: "both renderers: registerUser"
    steps:
      - registerUser: {email: ida@example.com, id: {$var: ida}}
      - registerUser: {email: ida@example.com, password: low-water-17, succeeds: false}
      - login: ida@example.com
      - expectUser: {id: {$var: ida}}

  - name: auth/gives-the-default-role
    checks: A new user gets the role that was asked for, or else the defaultRole, and also the role user.
    definedBy: ods
    source: "schema: defaultRole; both renderers: registerUser"
    app: apps/lobby.json
    steps:
      - expectPage: {id: lobby, title: Lobby}
      - loginAsNew: omar@example.com
      - expectUser: {roles: [coach, user]}
      - loginAsNew: {email: root@example.com, role: admin}
      - expectUser: {roles: [admin, user]}

  - name: auth/defaults-follow-the-user
    checks: The CURRENT_USER defaults give the name and email address of whoever is logged in, and are blank for a guest.
    definedBy: ods
    source: "schema: default; both renderers: guests, letter case"
    app: apps/lobby.json
    steps:
      - expectValues: &blank {slip: {name: "", shown: "", email: "", body: ""}}
      - loginAsNew: {email: ida@example.com, displayName: Ida Berg}
      - expectForm: {values: {name: Ida Berg, shown: Ida Berg, email: ida@example.com, body: ""}}
      - logout
      - expectValues: *blank

  - name: auth/defaults-to-the-username
    checks: The default CURRENT_USER.USERNAME gives each user a text of their own, which is not the display name.
    definedBy: ods
    source: "schema: default"
    since: 2
    app: apps/badge.json
    steps:
      - loginAsNew: {email: ida@example.com, displayName: Ida Berg}
      - expectForm: {values: {login: {$var: ida}}}
      - expectForm: {values: {login: {$not: Ida Berg}}}
      - loginAsNew: {email: omar@example.com, displayName: Ida Berg}
      - expectForm: {values: {login: {$var: omar}}}

  - name: roles/gate-components
    checks: A component with roles shows only to users with one of them, in any letter case, and an empty list admits all.
    definedBy: ods
    source: "schema: rolesArray; both renderers: hasAccess"
    steps:
      - expectVisible: [true, false, false, false, true, true]
      - loginAsNew: ida@example.com
      - expectVisible: [true, true, false, false, true, true]
      - try: {clickButton: Close the club}
      - expectMessage: {$not: {text: Closed}}
      - loginAsNew: &coach {email: omar@example.com, role: coach}
      - expectVisible: [true, true, true, false, true, true]

  - name: roles/need-only-one-and-add-to-conditions
    checks: One of several roles is enough, guest is a role, and a component's other conditions must hold as well.
    definedBy: ods
    source: "schema: rolesArray, auth.roles"
    since: 2
    app: apps/gates.json
    steps:
      - fill: {name: Zoe}
      - expectVisible: [true, false, false, true, true, true]
      - fill: {name: ""}
      - loginAsNew: {email: ida@example.com, role: medic}
      - expectVisible: [false, true, false, true, true, true]
      - loginAsNew: *coach
      - fill: {name: Ida}
      - expectText: {nth: 2, visible: false}
      - fill: {name: Zoe}
      - expectText: {nth: 2, visible: true}

  - name: roles/admit-admins-everywhere
    checks: An admin sees every component and page, whatever its roles.
    definedBy: ods
    source: "schema: rolesArray"
    steps:
      - loginAsNew: &admin {email: root@example.com, role: admin}
      - expectVisible: [true, true, true, true, true, true]
      - clickMenuItem: Office
      - expectPage: {id: office, title: Office}

  - name: roles/gate-pages-and-menu-items
    checks: A page with roles opens only for users with one of them.
    definedBy: ods
    source: "schema: page.roles"
    needs: [action:navigate]
    steps:
      - loginAsNew: ida@example.com
      - try: {clickMenuItem: Office}
      - clickButton: To the office
      - expectPage: {id: home, title: Club}
      - loginAsNew: *coach
      - clickButton: To the office
      - expectPage: {id: office, title: Office}

  - name: roles/gate-a-menu-item-and-its-page-separately
    checks: The roles of a menu item hide it even if its page is open to all, and those of a page hold even if its item is not hidden.
    definedBy: ods
    source: "schema: menu.roles, page.roles"
    since: 2
    needs: [action:navigate]
    app: apps/gates.json
    steps:
      - try: {clickMenuItem: Pool}
      - expectPage: {id: home}
      - loginAsNew: ida@example.com
      - try: {clickMenuItem: Pool}
      - expectPage: {id: home}
      - clickButton: To the pool
      - try: {clickMenuItem: Office}
      - expectPage: {id: pool}
      - loginAsNew: *coach
      - clickMenuItem: Office
      - expectPage: {id: office}
      - clickMenuItem: Pool
      - expectPage: {id: pool}

  - name: roles/gate-fields
    checks: A field with roles shows only to users with one of them, and others can still submit the form.
    definedBy: ods
    source: "schema: fieldDefinition.roles"
    since: 2
    needs: [action:submit]
    app: apps/gates.json
    steps:
      - expectForm: {names: [name]}
      - loginAsNew: ida@example.com
      - expectForm: {names: [name]}
      - fill: {name: Ida}
      - clickButton: Save
      - loginAsNew: *coach
      - expectForm: {names: [name, level]}
      - fill: {name: Omar, level: Gold}
      - clickButton: Save
      - expectRows: {swimmers: [{name: Ida, level: ""}, {name: Omar, level: Gold}]}

  - name: roles/gate-columns
    checks: A column with roles shows only to users with one of them.
    definedBy: ods
    source: "schema: columns.roles"
    steps:
      - expectList: {columnFields: [name]}
      - loginAsNew: *coach
      - expectList: {columnFields: [name, phone]}

  - name: roles/gate-row-actions
    checks: A row action with roles works only for users with one of them.
    definedBy: ods
    source: "schema: rowAction.roles"
    needs: [action:delete]
    app: apps/roster.json
    steps:
      - loginAsNew: ida@example.com
      - try: {clickRowAction: &expel {dataSource: members, row: {name: Ida}, label: Expel}}
      - expectRows: {members: [{name: Ida}]}
      - loginAsNew: *coach
      - clickRowAction: *expel
      - expectRows: {members: []}

  - name: roles/gate-the-parts-of-cards
    checks: The roles of columns and row actions apply to a list that is displayed as cards.
    definedBy: ods
    source: "schema: columns.roles, rowAction.roles, displayAs"
    since: 2
    needs: [rowActions]
    app: apps/lockers.json
    steps:
      - loginAsNew: ida@example.com
      - expectListView: {lockers: {rows: {$contains: {cells: {name: Ida, code: ""}, actions: []}}}}
      - loginAsNew: *coach
      - expectListView: {lockers: {rows: {$contains: {cells: {name: Ida, code: 1234}, actions: [Empty]}}}}

  - name: roles/do-nothing-without-multi-user
    checks: Without multiUser, roles hide no component, menu item or page.
    definedBy: ods
    source: "schema: auth"
    app: apps/openclub.json
    steps:
      - expectVisible: [true, true, true, true, true, true]
      - clickMenuItem: Office
      - expectPage: {id: office, title: Office}

  - name: roles/hide-no-part-without-multi-user
    checks: Without multiUser, roles hide no field, column or row action, and ownership hides no row.
    definedBy: ods
    source: "schema: auth"
    since: 2
    needs: [action:submit, action:delete]
    app: apps/opengates.json
    steps:
      - fill: {name: Ida, level: Gold}
      - clickButton: Save
      - expectList: {columnFields: [name, level], rows: [{name: Ida, level: Gold}]}
      - clickRowAction: {dataSource: swimmers, row: {name: Ida}, label: Expel}
      - expectRows: {swimmers: []}

  - name: ownership/users-see-their-own-rows
    checks: With ownership, a row records its user's id, and a list shows only the current user's rows.
    definedBy: ods
    source: "schema: ownership"
    needs: [auth:ownership, action:submit]
    app: apps/diary.json
    steps:
      - loginAsNew: &ida {email: ida@example.com, id: {$var: ida}}
      - fill: {title: Rowed}
      - clickButton: Save
      - loginAsNew: {email: omar@example.com, id: {$var: omar}}
      - fill: {title: Sailed}
      - clickButton: Save
      - expectList: {rows: [{title: Sailed}]}
      - expectList: {nth: 2, rows: [{title: Rowed}, {title: Sailed}]}
      - logout
      - login: ida@example.com
      - expectList: {rows: [{title: Rowed}]}
      - expectRows: {entries: [{title: Rowed, _owner: {$var: ida}}, {title: Sailed, _owner: {$var: omar}}]}

  - name: ownership/guests-see-no-owned-rows
    checks: A guest owns no rows, and so sees none in a data source with ownership.
    definedBy: ods
    source: "schema: ownership"
    needs: [auth:ownership, action:submit]
    app: apps/diary.json
    steps:
      - loginAsNew: *ida
      - fill: {title: Rowed}
      - clickButton: Save
      - logout
      - expectList: {rows: []}

  - name: ownership/admins-see-all-under-the-override
    checks: An admin sees the rows of others unless adminOverride is false, and ownerField names the field that holds the owner.
    definedBy: ods
    source: "schema: adminOverride, ownerField"
    needs: [auth:ownership, action:submit]
    app: apps/diary.json
    steps:
      - loginAsNew: *ida
      - fill: {title: Rowed}
      - clickButton: Save
      - fill: {title: Capsized}
      - clickButton: Confide
      - expectList: {nth: 1, rows: [{title: Capsized, author: {$var: ida}}]}
      - loginAsNew: *admin
      - expectList: {rows: [{title: Rowed}]}
      - expectList: {nth: 1, rows: []}

  - name: ownership/aggregates-count-only-what-is-seen
    checks: An aggregate over a data source with ownership counts only the current user's rows.
    definedBy: ods
    source: "schema: ownership"
    needs: [auth:ownership, action:submit, summary]
    app: apps/diary.json
    steps:
      - loginAsNew: *ida
      - fill: {title: Rowed}
      - clickButton: Save
      - loginAsNew: omar@example.com
      - fill: {title: Sailed}
      - clickButton: Save
      - expectText: {content: 1 entries}
