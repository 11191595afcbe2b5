# shellcheck shell=bash
# Building for other platforms on Debian or Ubuntu for x86-64. `platforms` and `release` source this
# from the project's folder, call `install_cross_tools`, and then `cross TARGET ARGUMENTS...` as
# they would call cargo.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/moonstack-ci"
rust="$tools/rust"
rust_version=1.96.0
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target/cross}"

linux=x86_64-unknown-linux-gnu
musl=x86_64-unknown-linux-musl
arm=aarch64-unknown-linux-gnu
windows=x86_64-pc-windows-gnu
msvc=x86_64-pc-windows-msvc
macos=aarch64-apple-darwin

step() { printf '\n== %s\n' "$*"; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

install_packages() {
  local installed
  installed=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed || true)
  [ "$installed" = $# ] && return
  as_root apt-get update -qq
  as_root apt-get install -y -qq --no-install-recommends "$@"
}

# Rust comes from conda-forge, so that this needs no rustup and changes no toolchain of yours.
install_cross_tools() {
  install_packages gcc-mingw-w64-x86-64-win32 gcc-aarch64-linux-gnu libc6-dev-arm64-cross musl-tools g++
  [ -d "$rust/lib/rustlib/$macos" ] ||
    micromamba create --quiet --yes --prefix "$rust" --channel conda-forge \
      {rust,rust-src,rust-std-$macos}="$rust_version"
  build_windows_start_up
  build_musl_unwinder
}

# conda-forge has no standard library of this version for MinGW, musl or ARM Linux. Cargo builds most
# of one from source; these two functions build what it leaves out.
build_windows_start_up() {
  local folder="$rust/lib/rustlib/$windows/lib" name
  mkdir -p "$folder"
  for name in rsbegin rsend; do
    [ -f "$folder/$name.o" ] ||
      RUSTC_BOOTSTRAP=1 "$rust/bin/rustc" --target $windows --emit obj -o "$folder/$name.o" \
        "$rust/lib/rustlib/src/rust/library/rtstartup/$name.rs"
  done
}

build_musl_unwinder() (
  local folder="$rust/lib/rustlib/$musl/lib" source="$rust/lib/rustlib/src/rust/src/llvm-project/libunwind"
  [ -f "$folder/libunwind.a" ] && return
  mkdir -p "$folder"
  cd "$folder" || return
  local flags=(-c -O2 -w -fPIC -funwind-tables -DNDEBUG -D_LIBUNWIND_IS_NATIVE_ONLY -I"$source/include")
  musl-gcc "${flags[@]}" -std=c++17 -fno-exceptions -fno-rtti "$source/src/libunwind.cpp"
  musl-gcc "${flags[@]}" -fexceptions "$source"/src/UnwindLevel1*.c "$source"/src/UnwindRegisters*.S
  ar rcs libunwind.a ./*.o
  rm ./*.o
)

cross() (
  local target=$1 command=$2 std=()
  shift 2
  export PATH="$rust/bin:$PATH"
  case $target in
    "$linux")
      # The compiler that comes with conda-forge's Rust.
      export CC_x86_64_unknown_linux_gnu=x86_64-conda-linux-gnu-cc
      export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=x86_64-conda-linux-gnu-cc
      ;;
    "$musl")
      export CC_x86_64_unknown_linux_musl=musl-gcc
      export CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_LINKER=musl-gcc
      export CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_RUSTFLAGS="-Clink-self-contained=no -Crelocation-model=static -Lnative=$rust/lib/rustlib/$musl/lib -Lnative=/usr/lib/x86_64-linux-musl"
      ;;
    "$arm") export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc ;;
    # Nothing here can compile or link for macOS or MSVC, which a check of types does not need.
    "$msvc") export CC_x86_64_pc_windows_msvc=true AR_x86_64_pc_windows_msvc="$PWD/.ci/empty-lib" ;;
    "$macos") export CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true ;;
  esac
  if [ "$target" != $linux ] && [ "$target" != $macos ]; then
    export RUSTC_BOOTSTRAP=1
    std=("-Zbuild-std=std,panic_unwind")
  fi
  cargo "$command" --locked --target "$target" "${std[@]}" "$@"
)
