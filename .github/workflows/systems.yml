# The tests on the systems that .ci/run can only imitate. The runners' images have MinGW, Clang, Python and a JDK.
name: systems
on:
  pull_request:
    paths: ["harness/**", "package-lock.json"]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  windows:
    runs-on: windows-2022
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - run: npm ci --ignore-scripts
      - run: npm run test:windows

  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - run: npm ci --ignore-scripts
      # With CI set, no test is skipped, and a Mac has no sandbox.
      - run: env -u CI npm test
