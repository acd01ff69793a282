name: skill-eval

on:
  workflow_call:
    inputs:
      skill_path:
        description: A skill, a plugin, or a folder of them. Use . for the whole repository.
        type: string
        required: true
      python_version:
        description: The Python that runs the tool, 3.11 or later.
        type: string
        default: "3.12"
      fail_on_warning:
        description: Fail on a warning, as well as on a critical finding.
        type: boolean
        default: false
      min_score:
        description: Fail if a skill scores less. 0 leaves it to the config.
        type: number
        default: 0
      since:
        description: A git ref. Audit the skills changed since, and gate on new findings alone.
        type: string
        default: ""
      untrusted:
        description: Ignore the checkout's config and suppressions, and use the base branch's config.
        type: boolean
        default: false
      upload_sarif:
        description: Send findings to code scanning. The job needs write access to security-events.
        type: boolean
        default: false
      run_functional:
        description: Also run `skill-eval functional` on each audited skill that has test cases.
        type: boolean
        default: false
      run_trigger:
        description: Also run `skill-eval trigger` on each audited skill that has queries.
        type: boolean
        default: false
      model:
        description: The model for run_functional and run_trigger. By default, the config's.
        type: string
        default: ""
      max_cost:
        description: The most US dollars that each of those two may spend on all the skills.
        type: string
        default: ""
      artifact_name:
        description: The name of the results artifact, which must be unique in a workflow run.
        type: string
        default: skill-eval-results
      tool_repository:
        description: The owner/name to install skill-eval from. By default, this workflow's own.
        type: string
        default: ""
      tool_ref:
        description: The ref to install. By default, this workflow's own commit.
        type: string
        default: ""
    secrets:
      anthropic_api_key:
        description: For run_functional and run_trigger. An audit needs no key.
        required: false
    outputs:
      passed:
        description: Whether every check that was asked for ran and passed.
        value: ${{ jobs.gate.outputs.passed }}
      score:
        description: The lowest audit score, 0 to 100. Empty if nothing was audited.
        value: ${{ jobs.gate.outputs.score }}
      grade:
        description: That score's grade, A to F.
        value: ${{ jobs.gate.outputs.grade }}

jobs:
  # The caller sets the permissions. Any named here, even on a job that is skipped, would have to
  # be granted by every caller, and only `upload_sarif` needs more than `contents: read`.
  gate: # zizmor: ignore[excessive-permissions]
    name: Check the skills
    runs-on: ubuntu-latest
    outputs:
      passed: ${{ steps.gate.outputs.passed == 'true' }}
      score: ${{ steps.gate.outputs.score }}
      grade: ${{ steps.gate.outputs.grade }}
    steps:
      # Given no repository, actions/checkout would fetch the caller's, and that would be installed.
      - name: Find skill-eval
        env:
          REPOSITORY: ${{ inputs.tool_repository || job.workflow_repository }}
          REF: ${{ inputs.tool_ref || job.workflow_sha }}
        run: |
          if [ -z "$REPOSITORY" ] || [ -z "$REF" ]; then
            echo "::error::This server does not say where a workflow is from. Set tool_repository and tool_ref."
            exit 2
          fi

      - uses: actions/checkout@v7
        with:
          repository: ${{ inputs.tool_repository || job.workflow_repository }}
          ref: ${{ inputs.tool_ref || job.workflow_sha }}
          path: skill-eval-source
          persist-credentials: false

      - name: Keep skill-eval's own files out of the audit
        run: mv skill-eval-source "$RUNNER_TEMP/"

      - uses: actions/setup-python@v7
        with:
          python-version: ${{ inputs.python_version }}

      - id: install
        name: Install skill-eval
        run: python "$RUNNER_TEMP/skill-eval-source/.github/gate/install.py"

      - uses: actions/checkout@v7
        with:
          fetch-depth: ${{ (inputs.since || inputs.untrusted) && '0' || '1' }}
          persist-credentials: false

      - id: gate
        name: Check the skills
        env:
          PYTHON: ${{ steps.install.outputs.python }}
          HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
          BASE_BRANCH: ${{ github.base_ref || github.event.repository.default_branch }}
          INPUT_SKILL_PATH: ${{ inputs.skill_path }}
          INPUT_FAIL_ON_WARNING: ${{ inputs.fail_on_warning }}
          INPUT_MIN_SCORE: ${{ inputs.min_score }}
          INPUT_SINCE: ${{ inputs.since }}
          INPUT_UNTRUSTED: ${{ inputs.untrusted }}
          INPUT_UPLOAD_SARIF: ${{ inputs.upload_sarif }}
          INPUT_RUN_FUNCTIONAL: ${{ inputs.run_functional }}
          INPUT_RUN_TRIGGER: ${{ inputs.run_trigger }}
          INPUT_MODEL: ${{ inputs.model }}
          INPUT_MAX_COST: ${{ inputs.max_cost }}
          INPUT_ANTHROPIC_API_KEY: ${{ secrets.anthropic_api_key }}
        run: |
          "$PYTHON" "$RUNNER_TEMP/skill-eval-source/.github/gate/run.py"

      - if: ${{ !cancelled() && steps.gate.outputs.results }}
        uses: actions/upload-artifact@v7
        with:
          name: ${{ inputs.artifact_name }}
          path: ${{ steps.gate.outputs.results }}
          if-no-files-found: ignore

      - if: ${{ !cancelled() && steps.gate.outputs.sarif }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.gate.outputs.sarif }}
          category: ${{ inputs.artifact_name }}
