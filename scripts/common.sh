# shellcheck shell=bash
# What the project's scripts share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need PACKAGE:PROBE...   A probe is a command, an absolute path, or pc=NAME for pkg-config.
# Installs the Debian packages whose probes fail; elsewhere names them and stops.
need() {
    if command -v flock >/dev/null; then
        # Scripts that run at once take turns.
        { flock 9 && install_missing "$@" && flock -u 9; } 9<"$root/scripts/common.sh"
    else
        install_missing "$@"
    fi
}

install_missing() {
    local wanted probe missing=()
    for wanted in "$@"; do
        probe=${wanted#*:}
        case $probe in
        /*) [ -e "$probe" ] ;;
        pc=*) pkg-config --exists "${probe#pc=}" 2>/dev/null ;;
        *) command -v "$probe" >/dev/null ;;
        esac || missing+=("${wanted%%:*}")
    done
    [ ${#missing[@]} -eq 0 ] && return

    local as_root=()
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    if command -v apt-get >/dev/null && command -v "${as_root[0]:-true}" >/dev/null; then
        echo "Installing ${missing[*]}" >&2
        "${as_root[@]}" apt-get -qq update >&2 || true
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null && return
    fi
    echo "Please install these (by their Debian names) and run again: ${missing[*]}" >&2
    exit 1
}

need_compiler() {
    need "build-essential:${CC:-cc}" meson:meson ninja-build:ninja pkgconf:pkg-config
}

# quietly COMMAND...   Shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure NAME [MESON OPTION...]   Sets up build/NAME once. The tests, which share build/release,
# hold the SIMD levels against plain C.
configure() {
    local folder=$root/build/$1
    [ "$1" != release ] || set -- "$@" -Dsimd=plain,avx2,avx512
    shift
    [ -f "$folder/build.ninja" ] || quietly meson setup "$folder" "$root" "$@"
}

# build NAME [TARGET...]
build() {
    local folder=$root/build/$1
    shift
    quietly ninja -C "$folder" "$@"
}

# One build serves the tests under ASan and UBSan, and the fuzzers. Instrumented kernels are slow to
# compile, and the widest level is the one that would read past an array.
configure_asan() {
    need_compiler
    need check:pc=check clang:clang
    need "libclang-rt-dev:$(clang -print-file-name=lib/linux)/libclang_rt.fuzzer-$(uname -m).a"
    local coverage=-fsanitize-coverage=inline-8bit-counters,pc-table
    CC=clang configure asan -Dwerror=true -Dbuildtype=plain -Ddefault_library=static -Dsimd=avx512 \
        -Db_sanitize=address,undefined -Db_lundef=false -Dfuzzers=true \
        -Dc_args="-O1 -gline-tables-only -fno-sanitize-recover=all $coverage"
}

wait_for_a_core() {
    while [ "$(jobs -rp | wc -l)" -ge "$(getconf _NPROCESSORS_ONLN)" ]; do sleep 0.1; done
}

# Also sets the environment that building there needs.
configure_wasm() {
    need emscripten:emcc nodejs:node
    export NODE_PATH=/usr/share/nodejs
    LW_WASM_FLAGS=$(emcc --cflags)
    LW_WASM_CLANG=$(em-config LLVM_ROOT)/clang$(em-config CLANG_ADD_VERSION | sed 's/^None$//; s/^./-&/')
    export LW_WASM_FLAGS LW_WASM_CLANG PATH=$root/scripts/cross:$PATH
    configure wasm --cross-file "$root/scripts/cross/wasm.ini" -Dwerror=true -Dsimd= \
        -Ddefault_library=static
}

# need_npm PACKAGE VERSION   Installs it in build/npm/PACKAGE, and puts that on NODE_PATH.
need_npm() {
    local folder=$root/build/npm/$1
    need nodejs:node npm:npm
    if ! grep -qsF "\"$2\"" "$folder/node_modules/$1/package.json"; then
        mkdir -p "$folder"
        quietly npm install --prefix "$folder" --no-save --no-package-lock --no-audit --no-fund \
            --ignore-scripts "$1@$2"
    fi
    export NODE_PATH=$folder/node_modules${NODE_PATH:+:$NODE_PATH}
}

# together FUNCTION...   Runs them at once, and fails if any does.
together() {
    local each pids=() status=0
    for each in "$@"; do
        $each &
        pids+=($!)
    done
    for each in "${pids[@]}"; do
        wait "$each" || status=1
    done
    return $status
}

# abi_of LIBRARY   Describes a library that was built with -g.
abi_of() {
    abidw --suppressions "$root/tests/abi/private" --exported-interfaces-only --no-corpus-path \
        --no-comp-dir-path --no-show-locs --short-locs --no-parameter-names --no-elf-needed "$1"
}
