# shellcheck shell=bash
# Builds the command and the examples, and runs them.

BUILD_PACKAGES=(gcc meson ninja-build pkg-config libyaml-dev libcjson-dev libpcre2-dev libmicrohttpd-dev
    g++ librecast-dev libnlopt-dev)
PLAY_PACKAGES=(libsdl2-dev)

project_version() {
    sed -n "s/^  version: '\(.*\)',$/\1/p" meson.build
}

# configure FOLDER [OPTION...]: runs Meson only when the options differ from the last ones.
configure() {
    local folder=$1 again=()
    shift
    if [ -f "$folder/build.ninja" ]; then
        [ "$(cat "$folder/dev-options" 2>/dev/null)" != "$*" ] || return 0
        again=(--reconfigure)
    fi
    quietly meson setup ${again[@]+"${again[@]}"} "$folder" "$@"
    echo "$*" >"$folder/dev-options"
}

# A folder that another job has set up keeps its options.
need_build_folder() {
    need "${BUILD_PACKAGES[@]}" "$@"
    [ -f build/build.ninja ] || configure build --buildtype=release
}

build() {
    need_build_folder
    ninja -C build basics >&2
}

demo() {
    build
    # A person gets time to read each line; a pipe gets the whole story at once.
    [ ! -t 1 ] || set -- --speed 2 "$@"
    exec build/deem run defs/village --scenario day --seconds 60 "$@"
}

build_game() {
    need_build_folder "${PLAY_PACKAGES[@]}"
    # A folder that was set up before SDL was installed has no such target.
    ninja -C build -t query examples/play/play >/dev/null 2>&1 ||
        meson setup --reconfigure build >/dev/null
    ninja -C build examples/play/play >&2
}

play() {
    build_game
    exec build/examples/play/play "$@"
}
