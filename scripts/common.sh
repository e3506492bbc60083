# shellcheck shell=bash
# What the project's scripts share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need PACKAGE:PROBE...   A probe is a command, an absolute path, or pc=NAME for pkg-config.
# Installs the Debian packages whose probes fail; elsewhere names them and stops.
need() {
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

# configure NAME [MESON OPTION...]   Sets up build/NAME once.
configure() {
    local folder=$root/build/$1
    shift
    [ -f "$folder/build.ninja" ] || quietly meson setup "$folder" "$root" "$@"
}

# build NAME [TARGET...]
build() {
    local folder=$root/build/$1
    shift
    quietly ninja -C "$folder" "$@"
}
