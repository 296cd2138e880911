# shellcheck shell=bash
# Runs the tests and the benchmarks on this machine.

TEST_PACKAGES=(g++ check locales neovim python3-jsonschema python3-pylsp-jsonrpc python3-yaml)
DETERMINISM_PACKAGES=(clang libclang-rt-dev)

configure_with_tests() {
    need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    # Without SDL and clang the tests that need them are skipped, which CI must not overlook.
    [ -z "${CI:-}" ] || need "${PLAY_PACKAGES[@]}" clang
    # A newer compiler's warning must not stop a newcomer, but none may get past CI.
    configure "$@" -Dtests=enabled "-Dwerror=$([ -n "${CI:-}" ] && echo true || echo false)"
}

# Adds up Check's closing lines in Meson's logs. A program without one counts as one test.
count_tests() {
    awk '{
        checks = 1; bad = 0
        if (match($0, /Checks: [0-9]+, Failures: [0-9]+, Errors: [0-9]+/)) {
            split(substr($0, RSTART, RLENGTH), n, /[^0-9]+/)
            checks = n[2]; bad = n[3] + n[4]
        }
        if ($0 ~ /"result": "SKIP"/) next
        passed += checks - bad
        if (!bad && $0 !~ /"result": "(OK|EXPECTEDFAIL)"/) { bad = 1; passed -= checks > 0 }
        failed += bad
    }
    END {
        printf "%d passed, %d failed\n", passed, failed
        exit failed || !passed
    }' "$@"
}

run_tests() {
    configure_with_tests build --buildtype=release
    # Reports need only line numbers, and tracking variables too makes compiling half as long again.
    # ASan itself catches null pointers and overrun objects.
    local flags='-g1 -fno-sanitize-recover=all -fno-sanitize=null,object-size'
    configure_with_tests build-sanitized --buildtype=plain -Doptimization=1 \
        -Db_sanitize=address,undefined -Db_lundef=false "-Dc_args=$flags" "-Dcpp_args=$flags"
    local folder status=0 logs=()
    for folder in build build-sanitized; do
        rm -f "$folder/meson-logs/testlog.json"
        [ $# -gt 0 ] || ninja -C "$folder"
        DEEM_SAMPLE_ROUNDS=$([ "$folder" = build ] && echo 0 || echo "${DEEM_SAMPLE_ROUNDS:-1}") \
            ASAN_OPTIONS=${ASAN_OPTIONS:-quarantine_size_mb=16:malloc_context_size=10} \
            meson test -C "$folder" --print-errorlogs "$@" || status=1
        [ -f "$folder/meson-logs/testlog.json" ] || fail "no test ran in $folder"
        logs+=("$folder/meson-logs/testlog.json")
    done
    count_tests "${logs[@]}" && return $status
}

# The test pins the hash, so each build that passes it agrees with all the others.
check_determinism() {
    need "${DETERMINISM_PACKAGES[@]}"
    configure_with_tests build --buildtype=release
    # Unoptimised, the bundle compiles in a fraction of the time that the library's files take.
    write_bundle
    compile_open_bundle gcc gcc -O0 &
    compile_open_bundle clang clang -O0
    wait $!
    local compiler folder=build-clang-O3
    for compiler in gcc clang; do
        link_world_tests $compiler
        CK_RUN_CASE=determinism_test.c "$BUNDLE_WORK/$compiler"
    done
    # What has deem-navigation in it is linked as C++, which must bring the same sanitizer.
    CC=clang CXX=clang++ configure_with_tests $folder --buildtype=debug -Doptimization=3 \
        -Db_sanitize=thread -Db_lundef=false
    ninja -C $folder tests/test-world
    CK_RUN_CASE=determinism_test.c TSAN_OPTIONS=halt_on_error=1 $folder/tests/test-world
}

bench() {
    configure_with_tests build --buildtype=release
    ninja -C build tests/bench/bench >&2
    exec build/tests/bench/bench "$@"
}
