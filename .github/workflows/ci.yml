name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: mamba-org/setup-micromamba@v3
      - name: Let bubblewrap make its namespaces
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # Without the tools of .ci/run, and with the files of tests that assume nothing of Linux.
  other-systems:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            python: "3.11"
            more: ""
          - os: macos-latest
            python: "3.13"
            more: diff init lifecycle scope since sources trust
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --quiet --requirement requirements-dev.txt
      - run: python -m pip install --quiet --no-deps --no-build-isolation --editable .
      - name: Use the command, in the system's own encoding
        run: |
          skill-eval audit fixtures/release-notes --verbose
          code=0; skill-eval audit fixtures/hostile-notes --untrusted || code=$?; test $code -eq 2
          code=0; skill-eval diff fixtures/release-notes fixtures/sloppy-notes || code=$?; test $code -eq 1
          skill-eval list fixtures
      - name: Use it with git
        run: |
          git init --quiet ../work && cp -R fixtures/release-notes ../work && cd ../work
          git add . && git -c user.name=Test -c user.email=test@example.com commit --quiet -m Add
          git clone --quiet --bare . ../skills.git
          skill-eval audit ../skills.git
          cp -R "$GITHUB_WORKSPACE/fixtures/hostile-notes" .
          code=0; skill-eval audit --since HEAD -q > ../since.txt || code=$?; test $code -eq 2
          grep hostile-notes ../since.txt
      - name: Test
        env:
          PYTHONUTF8: "1" # for the tests' own reading of files
          TOPICS: archives bad_input config endings extremes fixes fixes_cli folder_links
            languages parallel platforms platforms_cli properties properties_changes prose reading
            regression rule_examples secrets statistics stored_files ${{ matrix.more }}
        run: |
          files=()
          for topic in $TOPICS; do files+=("$(find tests -name "test_$topic.py")"); done
          python -m pytest --quiet --numprocesses auto -rfEs "${files[@]}"

  own-skill:
    name: This repository's skill
    # actionlint 1.7.12 predates the `$/` form.
    uses: ./.github/workflows/skill-eval.yml # zizmor: ignore[self-repository]
    with:
      skill_path: .
      min_score: 90
