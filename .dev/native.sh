# shellcheck shell=bash
# Links shared libraries for an engine's package that need nothing but the system's own. A PLATFORM
# is linux or windows, both on x86-64. The objects are those of build/ and build-cross/windows/deem.

NATIVE_ARCHIVES=(src/studio/libdeem-studio-internal.a src/questions/libdeem-questions.a
    src/lint/libdeem-lint.a src/navigation/libdeem-navigation-internal.a src/libdeem-internal.a)

native_folder() {
    case $1 in
    linux) echo build ;;
    windows) echo build-cross/windows/deem ;;
    *) fail "native libraries are built for linux and windows, but not for $1" ;;
    esac
}

# need_native PLATFORM: builds all that native_link takes.
need_native() {
    local folder
    folder=$(native_folder "$1")
    need_build_folder "${CROSS_PACKAGES[@]}" binutils
    if [ "$1" = windows ]; then
        need "${WINDOWS_PACKAGES[@]}"
        configure_for windows
    else
        [ "$(uname -sm)" = 'Linux x86_64' ] || fail "the libraries for linux are built on x86-64 Linux"
        build_cross_libraries linux
    fi
    ninja -C "$folder" "${NATIVE_ARCHIVES[@]}" >&2
    # This takes the place of the archive's own, so that the studio needs no NLopt.
    mkdir -p "build-cross/$1/native"
    native_cc "$1" -Isrc -c src/questions/tune_nlopt.c -o "build-cross/$1/native/no_nlopt.o"
}

# native_cc PLATFORM ARG...: the C compiler, with the flags that the library's own code needs.
native_cc() {
    local platform=$1 compiler prefix=build-cross/$1/prefix
    shift
    compiler=("$(triplet_of "$platform")-gcc")
    ! command -v ccache >/dev/null || compiler=(ccache "${compiler[@]}")
    "${compiler[@]}" -std=c11 -O2 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno \
        -Isrc/include -isystem "$prefix/include" -isystem "$prefix/include/cjson" "$@"
}

# native_functions LIBRARY: the API of deem, deem-navigation or deem-studio, one name a line.
native_functions() {
    python3 -B src/package/exports.py "$1" | sed 1d
}

# native_link PLATFORM OUTPUT NAMES [OBJECT...]: a stripped shared library that exports only NAMES,
# which white space separates. It gets what it calls of deem, the levels, the linter and the studio.
native_link() {
    local platform=$1 output=$2 folder names list flags
    folder=$(native_folder "$platform")
    read -rd '' -a names <<<"$3" || true
    shift 3
    mkdir -p "$(dirname "$output")"
    list=build-cross/$platform/native/$(basename "$output")
    if [ "$platform" = windows ]; then
        printf '%s\n' EXPORTS "${names[@]}" >"$list.def"
        flags=("$list.def" -lbcrypt -lws2_32 -static '-Wl,--no-insert-timestamp')
    else
        echo "{ global: ${names[*]/%/;} local: *; };" >"$list.map"
        flags=("-Wl,--version-script=$list.map,--no-undefined" -pthread -lm)
    fi
    "$(triplet_of "$platform")-g++" -shared -s -o "$output" -static-libstdc++ -static-libgcc \
        -Wl,--as-needed,--gc-sections "${names[@]/#/-Wl,--require-defined=}" "$@" \
        "build-cross/$platform/native/no_nlopt.o" \
        -Wl,--start-group "${NATIVE_ARCHIVES[@]/#/$folder/}" -Wl,--end-group \
        "-Lbuild-cross/$platform/prefix/lib" -l:lib{microhttpd,Recast,yaml,cjson,pcre2-8}.a "${flags[@]}"
}

# native_licences FOLDER: the notices that must go with such a library.
native_licences() {
    fetch_cross_sources
    mkdir -p "$1"
    cp "$CROSS_SOURCES"/libyaml-*/License "$1/libyaml.txt"
    cp "$CROSS_SOURCES"/cjson-*/LICENSE "$1/cJSON.txt"
    cp "$CROSS_SOURCES"/pcre2-*/LICENCE "$1/PCRE2.txt"
    cp "$CROSS_SOURCES"/recastnavigation-*/License.txt "$1/Recast.txt"
    cp "$CROSS_SOURCES"/libmicrohttpd-*/COPYING "$1/libmicrohttpd.txt"
    # MinGW's start-up code is in every DLL. GCC's runtime asks for no notice.
    local mingw=/usr/share/doc/mingw-w64-common/copyright
    [ ! -f $mingw ] || cp $mingw "$1/MinGW-w64.txt"
    cp LICENSE "$1/deem.txt"
}
