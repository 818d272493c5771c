name: setup
description: Node, the packages, PyPy and a working bubblewrap. The runner's image has the other toolchains.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 20
    - shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y bubblewrap pypy3
        # Ubuntu 24.04 otherwise keeps bubblewrap from setting up its namespaces.
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        npm ci --ignore-scripts
