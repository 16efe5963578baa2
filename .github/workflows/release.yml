# Builds the binaries for a tag such as v0.1.0, and attaches them to a draft release.
# Untried: it has passed actionlint, but has never run on GitHub.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: notes-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked
      - name: Start and build a course
        run: |
          target/release/notes new trial
          target/release/notes build trial --strict --format html,slides,pdf,docx
      - name: Pack
        run: |
          mkdir "$NAME" dist
          cp README.md LICENSE templates/fonts/LICENSE* "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            cp target/release/notes.exe "$NAME" && 7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/notes "$NAME" && tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum notes-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft notes-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
