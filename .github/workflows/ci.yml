# Tests on Linux, macOS and Windows. A tag such as v0.1.0 also makes a draft release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Every linter and test
        if: runner.os == 'Linux'
        run: |
          # The tests make namespaces of their own, besides the sandbox's.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          CHROMIUM=$(command -v google-chrome) tests/run
      - name: The Rust tests
        if: runner.os != 'Linux'
        run: cargo test --locked --no-fail-fast

  build:
    needs: test
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      matrix:
        include:
          - os: ubuntu-24.04
            targets: x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu
          - os: macos-15
            targets: aarch64-apple-darwin x86_64-apple-darwin
          - os: windows-2025
            targets: x86_64-pc-windows-msvc
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python packaging/release ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/botliga-*

  release:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: packaging/release --only-checksums
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
