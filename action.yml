name: skill-eval
description: Lint and security-scan Agent Skills, and fail the job if they do not pass.

branding:
  icon: shield
  color: blue

inputs:
  skill_path:
    description: A skill, a plugin, or a folder of them. Use . for the whole repository.
    required: true
  python_version:
    description: The Python that runs the tool, 3.11 or later.
    default: "3.12"
  fail_on_warning:
    description: Fail on a warning, as well as on a critical finding.
    default: "false"
  min_score:
    description: Fail if a skill scores less. 0 leaves it to the config.
    default: "0"
  since:
    description: A git ref. Audit the skills changed since, and gate on new findings alone.
    default: ""
  untrusted:
    description: Ignore the checkout's config and suppressions, and use the base branch's config.
    default: "false"
  upload_sarif:
    description: Send findings to code scanning. The job needs write access to security-events.
    default: "false"
  run_functional:
    description: Also run `skill-eval functional` on each audited skill that has test cases.
    default: "false"
  run_trigger:
    description: Also run `skill-eval trigger` on each audited skill that has queries.
    default: "false"
  anthropic_api_key:
    description: For run_functional and run_trigger. An audit needs no key.
    default: ""
  model:
    description: The model for run_functional and run_trigger. By default, the config's.
    default: ""
  max_cost:
    description: The most US dollars that each of those two may spend on all the skills.
    default: ""
  artifact_name:
    description: The name of the results artifact, which must be unique in a workflow run.
    default: skill-eval-results

outputs:
  passed:
    description: Whether every check that was asked for ran and passed.
    value: ${{ steps.gate.outputs.passed == 'true' }}
  score:
    description: The lowest audit score, 0 to 100. Empty if nothing was audited.
    value: ${{ steps.gate.outputs.score }}
  grade:
    description: That score's grade, A to F.
    value: ${{ steps.gate.outputs.grade }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python_version }}
        update-environment: false # the caller's later steps keep their own Python

    # Python finds its own library by a fixed path, which holds only on GitHub's runners and outside
    # containers. So the next two steps set the path that `update-environment` would.
    - id: install
      name: Install skill-eval
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" "$GITHUB_ACTION_PATH/.github/gate/install.py"

    - id: gate
      name: Check the skills
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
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
        INPUT_ANTHROPIC_API_KEY: ${{ inputs.anthropic_api_key }}
      run: |
        export LD_LIBRARY_PATH="${BASE_PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" "$GITHUB_ACTION_PATH/.github/gate/run.py"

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
