name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  DENO_VERSION: 2.9.6

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: The tag names the version in package.json
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: bash .ci/run
      - run: npx -y "deno@$DENO_VERSION" task mcpb
      - run: npm pack --pack-destination dist
      - run: zip -r ../claude-remind-plugin.zip .
        working-directory: dist/plugin
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: |
            dist/claude-remind*
            dist/server.json
          if-no-files-found: error

  executable:
    uses: ./.github/workflows/executables.yml

  release:
    needs: [package, executable]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: artifacts
      - name: Gather the files and their checksums
        run: |
          mkdir files
          cp artifacts/*/claude-remind* artifacts/package/server.json artifacts/linux-x86_64/THIRD_PARTY_NOTICES.txt files
          cd files
          sha256sum claude-remind* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes files/*
        env:
          GH_TOKEN: ${{ github.token }}

  plugin:
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          npx -y "deno@$DENO_VERSION" task plugin-branch
          git push origin plugin
