# Sourced by the scripts. Puts the pinned tools on PATH, installing any that are missing.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

RUST_VERSION=1.96.0
NODE_VERSION=22
WASM_TARGET=wasm32-unknown-unknown
TOOLS=${CUBELAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/cubelab}

heading() { printf '\n== %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

# die CAUSE REMEDY...
die() {
  printf '\nCubelab cannot go on: %s\n' "$1" >&2
  shift
  printf '  %s\n' "$@" >&2
  exit 1
}

# conda_install FOLDER PACKAGE...: fails if none of micromamba, mamba and conda is installed.
conda_install() {
  local folder=$1 conda
  shift
  for conda in micromamba mamba conda; do
    has "$conda" || continue
    rm -rf "$folder"
    mkdir -p "$TOOLS"
    "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 && return
  done
  return 1
}

# apt_install PACKAGE...: only as root, since a build script should not ask for a password.
apt_install() {
  [ "$(id -u)" = 0 ] && has apt-get || return 1
  heading "Installing $*"
  (
    # When another check fails, this still finishes: stopping apt half-way would leave the system's packages broken.
    trap '' TERM
    apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
  )
}

rust_is_ready() {
  [[ $(rustc --version 2>/dev/null) == "rustc $RUST_VERSION "* ]] &&
    [ -d "$(rustc --print target-libdir --target $WASM_TARGET)" ] &&
    cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1
}

ensure_rust() {
  local folder=$TOOLS/rust-$RUST_VERSION
  has cc || apt_install build-essential || die "Rust needs a C linker, and there is no cc on PATH." \
    "Debian or Ubuntu: sudo apt-get install build-essential" "macOS: xcode-select --install"
  export PATH=$folder/bin:$PATH:$HOME/.cargo/bin RUSTUP_TOOLCHAIN=$RUST_VERSION
  RUSTUP_AUTO_INSTALL=0 rust_is_ready && return
  heading "Installing Rust $RUST_VERSION with the WebAssembly target"
  rm -rf "$folder"
  hash -r
  if has rustup && rustup toolchain install $RUST_VERSION --no-self-update --profile minimal \
    --component clippy,rustfmt --target $WASM_TARGET >&2 && rust_is_ready; then
    return
  fi
  conda_install "$folder" rust=$RUST_VERSION rust-std-$WASM_TARGET=$RUST_VERSION && hash -r && rust_is_ready && return
  die "it could not install Rust $RUST_VERSION with the $WASM_TARGET target." \
    "Install rustup (https://rustup.rs) or micromamba, check the network, and run this again."
}

ensure_crates() {
  cargo fetch --locked --quiet || die "cargo could not fetch the crates." "Check the network and run this again."
}

# Compiles scripts/bindgen into the cache, once for each version of its source, and sets BINDGEN to the program.
ensure_bindgen() {
  local folder
  folder=$TOOLS/bindgen-$(cat scripts/bindgen/{Cargo.toml,Cargo.lock,main.rs} | cksum | cut -d ' ' -f 1)
  BINDGEN=$folder/bin/bindgen
  [ ! -x "$BINDGEN" ] || return 0
  heading "Compiling the wasm-bindgen generator"
  cargo install --path scripts/bindgen --example bindgen --locked --debug --root "$folder" --target-dir target/bindgen >&2 ||
    die "it could not compile scripts/bindgen." "Fix the error above and run this again."
}

node_is_ready() {
  node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b >= 2019 ? 0 : 1)' 2>/dev/null && has npm
}

ensure_node() {
  export PATH=$TOOLS/node-$NODE_VERSION/bin:$PATH
  node_is_ready || { conda_install "$TOOLS/node-$NODE_VERSION" nodejs=$NODE_VERSION && hash -r && node_is_ready; } ||
    die "it needs Node.js 20.19 or later, with npm." "Install it (https://nodejs.org) and run this again."
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    heading "Installing npm packages"
    npm ci --ignore-scripts --no-audit --no-fund >&2 || die "npm ci failed." "Check the network and run this again."
    cp package-lock.json node_modules/.installed-lock
  fi
}

# The headless shell comes first: it has no browser interface to load, so its pages open faster.
find_chromium() {
  local name
  for name in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
}

ensure_chromium() {
  if [ -n "${CHROMIUM:-}" ]; then
    has "$CHROMIUM" || die "CHROMIUM is set to $CHROMIUM, which is not a program." "Correct it, or unset it."
    CHROMIUM=$(command -v "$CHROMIUM")
  else
    CHROMIUM=$(find_chromium || { apt_install chromium-headless-shell fonts-dejavu-core fonts-liberation && find_chromium; }) ||
      die "the browser tests need Chromium or Chrome." "Debian: sudo apt-get install chromium-headless-shell" \
        "Or set CHROMIUM to the path of one that you have."
  fi
  export CHROMIUM
}

ensure_firefox() {
  FIREFOX=$(command -v "${FIREFOX:-firefox-esr}" || command -v firefox ||
    { apt_install firefox-esr libgl1 libgl1-mesa-dri && command -v firefox-esr; }) ||
    die "the release checks need Firefox." "Debian: sudo apt-get install firefox-esr" "Or set FIREFOX to its path."
  export FIREFOX
}

# Firefox and WebKitGTK have WebGL only with a display, so without one they get a virtual display.
ensure_display() {
  [ -n "${DISPLAY:-}" ] || [ "$(uname)" != Linux ] || has xvfb-run || apt_install xvfb xauth ||
    die "Firefox and WebKitGTK need a display." "Debian: sudo apt-get install xvfb xauth"
}

# ensure_conda_tool NAME PACKAGE...: installs the packages into $TOOLS/NAME, unless that is there.
ensure_conda_tool() {
  [ -d "$TOOLS/$1/conda-meta" ] || conda_install "$TOOLS/$1" "${@:2}" ||
    die "the release checks need ${*:2} from conda-forge." "Install micromamba, check the network, and run this again."
}

# WebKitGTK, the oldest supported Firefox, and one that is too old.
ensure_other_browsers() {
  # Those versions of Firefox need libdbus-glib.
  has WebKitWebDriver || apt_install webkit2gtk-driver libgl1 libgl1-mesa-dri libdbus-glib-1-2 ||
    die "the release checks need WebKitGTK." "Debian: sudo apt-get install webkit2gtk-driver libdbus-glib-1-2"
  ensure_conda_tool firefox-115 firefox=115
  ensure_conda_tool firefox-110 firefox=110
  ensure_conda_tool geckodriver geckodriver
}

# The programs that docs/recipes.md has tested recipes for.
ensure_hosts() {
  ensure_conda_tool mdbook mdbook=0.5
  ensure_conda_tool quarto quarto=1.9
  ensure_conda_tool jupyter jupyterlab=4 anywidget
}

ensure_toolchain() {
  ensure_rust
  ensure_crates
  ensure_node
  ensure_bindgen
}
