version: 1
app: todo.json
scenarios:
  - name: todo/adds-a-task
    checks: A saved task is listed, and can be deleted.
    needs: [action:delete]
    steps:
      - fill: {title: Buy oars}
      - clickButton: Save
      - expectList: {rows: [{title: Buy oars}]}
      - expectMessage: {text: Saved}
      - clickRowAction: {dataSource: tasks, row: {title: Buy oars}, label: Delete}
      - expectRows: {tasks: []}
