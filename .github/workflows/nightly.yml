# About 15 minutes a night, or 450 a month. A private repository on GitHub's free plan has 2,000 a month.
name: nightly
on:
  schedule:
    - cron: "17 16 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/setup
      - run: npm run fuzz -- --time 10m --seed "$GITHUB_RUN_ID" --sandbox require --fail-on new
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports
          retention-days: 14
