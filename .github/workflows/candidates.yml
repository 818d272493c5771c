name: candidates
on:
  pull_request:
    paths: ["solvers/**"]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: ./.github/setup
      # The commit is the pull request merged into its base, so its first parent is the base.
      - run: bash .github/check-candidates.sh HEAD^1
      - uses: actions/upload-artifact@v7
        if: ${{ failure() }}
        with:
          name: reports
          path: reports
