# A tag such as v1.2.3 builds, tests and publishes the crate and every npm package. A run that is
# started by hand does all but publish. It needs the secrets CARGO_REGISTRY_TOKEN and NPM_TOKEN.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: Every test, and the WebAssembly modules
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Compare the tag with Cargo.toml
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --component clippy,rustfmt --target wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install --yes mujs
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: wasm
          path: npm/*/*.wasm
          if-no-files-found: error

  command:
    name: ${{ matrix.target }}
    needs: test
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, glibc: ".2.17" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, glibc: ".2.17" }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, suffix: .exe }
    env:
      TARGET: ${{ matrix.target }}
      TAILLOOP: target/${{ matrix.target }}/release/tailloop${{ matrix.suffix }}
      CARGO_PROFILE_RELEASE_STRIP: "true"
      # Or the command would need Visual C++'s runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - name: Keep the fixtures' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          name: wasm
          path: npm
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"

      - name: Build with Zig, which has musl and an old glibc to link with
        if: runner.os == 'Linux'
        env:
          GLIBC: ${{ matrix.glibc }}
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          source "$RUNNER_TEMP/zig/bin/activate"
          pip install cargo-zigbuild==0.24.1 ziglang==0.17.1
          cargo zigbuild --locked --release --target "$TARGET$GLIBC"
      - name: Build
        if: runner.os != 'Linux'
        run: cargo build --locked --release --target "$TARGET"

      - name: Test the command
        run: |
          npm ci --ignore-scripts
          # The tests of --target es5 need MuJS.
          node --test 'tests/cli/!(es5).test.mjs'
      - name: Pack it
        run: node xtask/npm/pack.mjs target/dist "$TARGET=$TAILLOOP"
      - name: Install it, and run it through npx
        if: "!endsWith(matrix.target, 'musl')"
        run: node tests/hosts/released.mjs
      - name: The same in Alpine
        if: endsWith(matrix.target, 'musl')
        run: docker run --rm --volume "$PWD:/checkout" node:24-alpine node /checkout/tests/hosts/released.mjs
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.target }}
          path: ${{ env.TAILLOOP }}
          if-no-files-found: error

  publish:
    needs: command
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          name: wasm
          path: npm
      - uses: actions/download-artifact@v5
        with:
          pattern: command-*
          path: target/commands
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Pack every package, and try the crate
        run: |
          builds=()
          for program in target/commands/command-*/*; do
            folder=$(dirname "$program")
            builds+=("${folder##*/command-}=$program")
          done
          node xtask/npm/pack.mjs target/dist "${builds[@]}"
          node tests/hosts/released.mjs
          cargo publish --locked --package tailloop --dry-run
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: target/dist

      - name: Publish the npm packages
        if: github.event_name == 'push'
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "\${NPM_TOKEN}"
          # tailloop goes last, once all that it names is there. A second run skips what is done.
          for tarball in target/dist/tailloop-[a-z]*.tgz target/dist/swc-*.tgz target/dist/tailloop-[0-9]*.tgz; do
            id=$(tar -xzOf "$tarball" package/package.json | jq --raw-output '.name + "@" + .version')
            if [ -z "$(npm view "$id" version 2>/dev/null)" ]; then npm publish "./$tarball"; fi
          done
      - name: Publish the crate
        if: github.event_name == 'push'
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        run: cargo publish --locked --package tailloop --no-verify
