# A tag such as v0.2.0 builds every package, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      matrix:
        include:
          - { name: x86_64, command: scripts/archive.sh x86_64, file: build/parlor-*.tar.gz }
          - { name: arm64, command: scripts/archive.sh arm64, file: build/parlor-*.tar.gz }
          - { name: windows, command: scripts/windows.sh, file: build/windows/parlor-*.zip }
    steps:
      - uses: actions/checkout@v4
      - run: ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.file }}
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - name: The container builds from the archive, and starts
        run: |
          docker build --file packaging/Containerfile --tag parlor packages
          docker run --rm parlor --version
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd packages && sha256sum parlor-* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md packages/*
