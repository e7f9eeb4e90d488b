name: cutidy
description: Finds mistakes in CUDA host code, and shows them on the pull request. Needs no GPU or CUDA.
branding:
  icon: check-circle
  color: green

inputs:
  archive:
    description: >-
      The URL or path of cutidy's wheel or tarball. Without one, a cutidy on PATH is used, or else it
      is built from this action's own source, which takes minutes.
  sha256:
    description: The checksum that the archive must have.
  paths:
    description: The files and folders to lint, one on each line.
    default: .
  build:
    description: The folder that holds compile_commands.json.
  baseline:
    description: A baseline, whose findings are not reported.
  changed-since:
    description: Report only findings on lines that changed since this commit, or that the change caused.
  shard:
    description: K/N, to lint one part of N. Findings then go only to the JSON report.
  merge:
    description: A folder of JSON reports to merge, in place of linting.
  fail-on:
    description: What fails the step; warning, error or never.
    default: warning
  options:
    description: Any other options of cutidy, one on each line.
  flags:
    description: Compiler flags, one on each line.
  sarif:
    description: Also write the findings to this file as SARIF, for code scanning.
  json:
    description: Also write the findings to this file as a JSON report.

runs:
  using: composite
  # Inputs reach the scripts through the environment, so that no shell reads them as code.
  steps:
    - name: Install cutidy
      shell: bash
      env:
        INPUT_ARCHIVE: ${{ inputs.archive }}
        INPUT_SHA256: ${{ inputs.sha256 }}
      run: '"$GITHUB_ACTION_PATH/integrations/github/install"'
    - name: Lint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_JSON: ${{ inputs.json }}
      run: '"$GITHUB_ACTION_PATH/integrations/github/lint"'
