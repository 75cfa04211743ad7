name: Executables

# CI runs this for every change, so a release repeats only what has already passed.
on:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Each executable is built and run on its own platform.
  executable:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x86_64, os: ubuntu-24.04 }
          - { target: linux-aarch64, os: ubuntu-24.04-arm }
          - { target: macos-x86_64, os: macos-15-intel }
          - { target: macos-aarch64, os: macos-15 }
          - { target: windows-x86_64, os: windows-2025 }
          - { target: windows-aarch64, os: windows-11-arm }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task compile ${{ matrix.target }}
      - run: deno task smoke dist/claude-remind-*
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.target }}
          path: |
            dist/claude-remind-*
            dist/THIRD_PARTY_NOTICES.txt
          if-no-files-found: error
