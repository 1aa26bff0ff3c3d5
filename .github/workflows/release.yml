# A tag builds and tests the three programs and the Python wheel on each system, attaches them and
# the page to a release, and publishes the page. Started by hand, it only publishes the page.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    if: github.event_name == 'push'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: macos-26, name: macos-arm64, mac: true }
          # Without crt-static, the programs need VCRUNTIME140.dll, which Windows does not come with.
          - { os: windows-2025, name: windows-x86_64, suffix: .exe, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PACKAGE: greenfly-${{ github.ref_name }}-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      SUFFIX: ${{ matrix.suffix }}
      # The runner's Python is also for Intel Macs, but the wheel is not.
      ARCHFLAGS: ${{ matrix.mac && '-arch arm64' || '' }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Pack the programs
        run: |
          mkdir "$PACKAGE" dist
          cp target/release/{greenfly,csv2graph,life}"$SUFFIX" README.md LICENSE-* "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the wheel
        run: |
          python -m pip wheel --no-deps --wheel-dir dist ./python
          if [ "$RUNNER_OS" = Linux ]; then
            # This tags the wheel with the glibc that it needs, so that pip refuses it on an older one.
            python -m pip install auditwheel patchelf
            auditwheel repair --wheel-dir dist dist/*.whl
            rm dist/*-linux_*.whl
          fi
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl matplotlib pytest
          python -m pytest python/tests/test_{models,worlds,sweeps}.py
      - uses: actions/upload-artifact@v7
        with:
          name: programs-${{ matrix.name }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          # The page job uploads an artifact too.
          pattern: programs-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/* docs/play.html
        env:
          GH_TOKEN: ${{ github.token }}

  # The page is committed, so it does not wait for the programs. docs/install.md has the settings
  # that the repository needs.
  page:
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - name: Serve the page at the site's address, and under the name that the manual's links use
        run: mkdir site && cp docs/play.html site/index.html && cp docs/play.html site/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
