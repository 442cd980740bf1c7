# This workflow passes actionlint, and has not yet run on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      # Without git, the checkout would be a mere copy of the files.
      - name: Install what a bare Debian lacks
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates make bzip2
      - uses: actions/checkout@v4
      # tools/install-dependencies takes newer front ends than Debian's, and zig, from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-26]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Install the Metal toolchain, which Xcode 26 leaves out
        run: xcrun -sdk macosx metal --version || xcodebuild -downloadComponent MetalToolchain
      - run: make test-apple
      - name: Show the report
        if: ${{ !cancelled() }}
        run: cat build/apple/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: msl-${{ matrix.runner }}
          path: |
            build/apple/log.txt
            build/apple/**/*.metal
      - name: Build with CMake too
        if: ${{ !cancelled() }}
        run: make all demo
