# Installing what the stages of `.ci/run` need, on Debian and its kin.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# Tools that take long to build are kept outside the checkout, for the next clone.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/piecepack-ci
export PATH="$tools/bin:$PATH"

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

apt_install() {
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Each argument is `PROGRAM:PACKAGES`.
need_packages() {
  local pair
  for pair in "$@"; do
    command -v "${pair%%:*}" >/dev/null || apt_install ${pair#*:}
  done
}

need_python() { python3 -c 'import ensurepip, venv' 2>/dev/null || apt_install python3 python3-venv; }

need_browser() {
  need_packages cc:build-essential "npm:nodejs npm" "chromium:chromium fonts-dejavu-core" firefox-esr:firefox-esr
  (cd crates/piecepack-web && npm ci --no-audit --no-fund)
}

need_components() {
  local component
  for component in "$@"; do
    cargo "${component#rust}" --version >/dev/null 2>&1 || rustup component add "$component"
  done
}

# Caddy and nginx are only unpacked, since installing them would start them as services.
need_proxies() {
  if [ ! -d "$target/proxies/usr" ]; then
    as_root apt-get update -qq
    mkdir -p "$target/proxies"
    (cd "$target/proxies" && apt-get download -qq caddy nginx && for deb in *.deb; do dpkg -x "$deb" .; done)
  fi
  PATH=$target/proxies/usr/bin:$target/proxies/usr/sbin:$PATH
}

# Builds a Rust program with the given level of optimisation, since a low one saves more time than
# it costs. Further arguments go to `cargo install`.
need_crate() {
  local program=$1 crate=$2 version=$3 level=$4
  [[ "$("$program" --version 2>/dev/null)" = *" $version" ]] && return
  need_packages cc:build-essential
  CARGO_PROFILE_RELEASE_OPT_LEVEL=$level CARGO_PROFILE_RELEASE_LTO=false env -u CARGO_TARGET_DIR \
    cargo install --quiet --force --root "$tools" --bin "$program" "$crate@$version" "${@:5}"
}

need_semver_checks() { need_crate cargo-semver-checks cargo-semver-checks 0.51.0 1 --locked; }

# The program must have just the version of the library.
need_wasm_bindgen() { need_crate wasm-bindgen wasm-bindgen-cli "$(cargo pkgid --locked wasm-bindgen | sed 's/.*@//')" 0; }

# The standard library for another target comes from rustup or, where rustup has none, from
# conda-forge, whose builds for a version of Rust fit that version's compiler.
need_target() {
  local system=$1 version sysroot
  if [ -d "$(rustc --print target-libdir --target "$system")" ] || rustup target add "$system"; then return; fi
  version=$(rustc --version | cut -d' ' -f2)
  sysroot=$tools/std-$version-$system
  [ -d "$sysroot/lib/rustlib/$system" ] ||
    micromamba create --quiet --yes --no-deps --prefix "$sysroot" --channel conda-forge "rust-std-$system=$version"
  export "CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<<"$system")_RUSTFLAGS=--sysroot $sysroot"
}
