name: koder-audit
description: Find layout bugs in web pages, annotate the code that causes them, and upload the report
branding:
  icon: layout
  color: blue

inputs:
  targets:
    description: The folders, files or URLs to audit, one per line. The default is the targets in koder.toml.
    required: false
  args:
    description: More arguments for koder-overflow-audit. Put quotes around one that has spaces. Variables and wildcards are not expanded.
    required: false
  baseline:
    description: The file of known findings. The default is the baseline in koder.toml.
    required: false
  working-directory:
    description: The folder in which the audit runs. The other paths are relative to it.
    required: false
    default: .
  artifact-name:
    description: The name of the uploaded report. The default starts with layout-report, and is different for each job and step.
    required: false
  upload-sarif:
    description: "Set it to true to send the problems to code scanning. The job needs the permission security-events: write."
    required: false
    default: "false"
  sarif-category:
    description: The category in code scanning. Give each audit its own if one job uploads several.
    required: false

outputs:
  exit-code:
    description: 0 if there are no errors, 1 if there are errors, and 2 if something could not be audited.
    value: ${{ steps.audit.outputs.exit-code }}
  report-folder:
    description: The folder that holds layout.html, layout.json and layout.sarif.
    value: ${{ steps.audit.outputs.report-folder }}
  artifact-name:
    description: The name of the uploaded report.
    value: ${{ steps.audit.outputs.artifact-name }}

# Inputs reach the scripts only through env, so that a shell never reads them as code.
runs:
  using: composite
  steps:
    - name: Look for the project's koder-overflow-audit
      id: find
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/find-command"

    - name: Install Go
      if: ${{ !steps.find.outputs.command }}
      uses: actions/setup-go@v6
      with:
        go-version: ${{ steps.find.outputs.go-version }}
        cache: false # Its key would come from the project's modules, and not from ours.

    - name: Build koder-overflow-audit
      id: build
      if: ${{ !steps.find.outputs.command }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/build-command"

    - name: Audit the layout
      id: audit
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        AUDIT_COMMAND: ${{ steps.find.outputs.command || steps.build.outputs.command }}
        AUDIT_TARGETS: ${{ inputs.targets }}
        AUDIT_ARGS: ${{ inputs.args }}
        AUDIT_BASELINE: ${{ inputs.baseline }}
        AUDIT_ARTIFACT_NAME: ${{ inputs.artifact-name }}
        AUDIT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/audit"

    - name: Upload the report
      if: ${{ !cancelled() && steps.audit.outputs.report-folder }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ steps.audit.outputs.artifact-name }}
        path: ${{ steps.audit.outputs.report-folder }}

    - name: Upload to code scanning
      if: ${{ !cancelled() && steps.audit.outputs.sarif-file }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.audit.outputs.sarif-file }}
        category: ${{ inputs.sarif-category }}
