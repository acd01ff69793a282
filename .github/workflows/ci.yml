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
        python: ["3.11", "3.12"]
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

  own-skill:
    name: This repository's skill
    # actionlint 1.7.12 predates the `$/` form.
    uses: ./.github/workflows/skill-eval.yml # zizmor: ignore[self-repository]
    with:
      skill_path: .
      min_score: 90
