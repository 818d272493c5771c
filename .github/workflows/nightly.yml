name: nightly
on:
  schedule:
    - cron: "17 16 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/setup
      - name: Fuzz one shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: npm run fuzz -- --time 4h --seed "$GITHUB_RUN_ID" --shard "$SHARD" --sandbox require --fail-on new
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: reports

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/setup
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - run: npm run banrye -- merge "$RUNNER_TEMP"/shards/*
      - uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports
