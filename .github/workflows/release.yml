# A tag such as v0.1.0 tests on each system, builds its installer, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A .deb runs on the system that built it and on later ones, so the oldest builds it.
        system: [ubuntu-22.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 180
    env:
      # As in tauri.conf.json. llama.cpp would otherwise need the macOS that built it.
      MACOSX_DEPLOYMENT_TARGET: "13.3"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Sign with no identity, since Apple silicon calls an unsigned app damaged
        if: runner.os == 'macOS'
        run: echo "APPLE_SIGNING_IDENTITY=-" >>"$GITHUB_ENV"
      - run: scripts/setup
      - name: Test
        # With CI unset, a test that needs a real server or model is skipped.
        run: |
          unset CI
          cargo build --locked --workspace --all-targets
          cargo test --locked --workspace --all-targets --no-fail-fast
          npm run test:unit
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          if-no-files-found: error
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
