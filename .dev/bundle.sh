# shellcheck shell=bash
# Writes the library as two files, and tests and measures those.

BUNDLE=build/bundle
BUNDLE_WORK=build/bundle-work

write_bundle() {
    need python3
    python3 -B src/package/bundle/bundle.py "$(project_version)" "$BUNDLE"
    mkdir -p "$BUNDLE_WORK"
}

# compile_open_bundle NAME COMPILER...: with all parsers, and with nothing hidden from the tests.
compile_open_bundle() {
    local object=$BUNDLE_WORK/$1.o parsers
    shift
    read -ra parsers <<<"$(pkg-config --cflags yaml-0.1 libcjson libpcre2-8)"
    [ "$object" -nt "$BUNDLE/deem.c" ] ||
        "$@" -fPIC -Wall -Wextra -Werror -DDEEM_WITH_{YAML,JSON,PATTERNS} -DDEEM_PRIVATE= "${parsers[@]}" \
            -c "$BUNDLE/deem.c" -o "$object"
}

# link_world_tests NAME: the world's tests, on that object in place of the library.
link_world_tests() (
    local program=$PWD/$BUNDLE_WORK/$1 link
    ninja -C build tests/test-world >&2
    link=$(ninja -C build -t commands tests/test-world | tail -n 1)
    cd build || exit
    eval "${link/-o tests\/test-world/-o \"\$program\" \"\$program.o\"}"
    grep -q utility_kernels_scalar_ "$program" || fail "$program is not linked to the bundle"
)

test_bundle() {
    need cmake
    configure_with_tests build --buildtype=release
    # The processor's own instructions tempt the compiler to fuse floats.
    compile_open_bundle fast cc -O2 -march=native &
    local compiling=$!
    ninja -C build basics >&2
    python3 -B -m unittest tests.bundle.test_bundle
    wait $compiling
    link_world_tests fast
    DEEM_SAMPLE_ROUNDS=${DEEM_SAMPLE_ROUNDS:-1} "$BUNDLE_WORK/fast"
}

bundle() {
    write_bundle
    case ${1:-} in
    '') echo "$BUNDLE" ;;
    test) test_bundle ;;
    bench)
        need clang
        build
        python3 -B -m tests.bundle.bench
        ;;
    *) fail "bundle takes test, bench or nothing" ;;
    esac
}
