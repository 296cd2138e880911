# shellcheck shell=bash
# Builds for Windows and for AArch64, and runs the result under Wine and QEMU.

CROSS_PACKAGES=(cmake make dpkg-dev python3)
WINDOWS_PACKAGES=(gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64)
AARCH64_PACKAGES=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)

# Only Windows has Recast built for it.
configure_for() {
    local folder=build-cross/$1 navigation=disabled
    [ "$1" != windows ] || navigation=enabled
    build_cross_libraries "$1"
    # Meson's own check of the compiler would start the emulator.
    cat >"$folder/prefix.ini" <<END
[properties]
pkg_config_libdir = '$PWD/$folder/prefix/lib/pkgconfig'
skip_sanity_check = true
END
    # Meson finds ccache by itself only for this machine's compilers.
    if command -v ccache >/dev/null; then
        echo '[binaries]'
        sed -En "s/^(c|cpp) = ('.*')/\1 = ['ccache', \2]/p" "tests/cross/$1.ini"
    fi >>"$folder/prefix.ini"
    configure "$folder/deem" --cross-file "tests/cross/$1.ini" --cross-file "$folder/prefix.ini" \
        --buildtype=release --prefix=/usr/local --libdir=lib \
        -Dprefer_static=true -Dtests=enabled -Dwerror=true "-Dnavigation=$navigation"
}

# Wine gets a drive of its own, and is kept running so that each program need not start it.
start_wine() {
    export WINEPREFIX=$PWD/build-cross/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
    unset DISPLAY
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill' EXIT
    wineserver --persistent
    wine wineboot >"$WINEPREFIX.log" 2>&1 || fail "Wine does not start: see $WINEPREFIX.log"
}

test_on() {
    case $1 in
    windows) need "${WINDOWS_PACKAGES[@]}" ;;
    aarch64) need "${AARCH64_PACKAGES[@]}" ;;
    *) fail "cross knows windows, aarch64 and msvc, but not $1" ;;
    esac
    need "${CROSS_PACKAGES[@]}"
    build
    [ "$1" != windows ] || start_wine
    configure_for "$1"
    ninja -C "build-cross/$1/deem"
    CROSS_PLATFORM=$1 python3 -B -m unittest tests.cross.test_platform
    if [ "$1" = windows ]; then
        write_bundle
        mkdir -p build-cross/windows/bundle
        DEEM_BUNDLE_WORK=build-cross/windows/bundle python3 -B -m unittest tests.bundle.windows
    fi
    local suites
    read -ra suites <<<"${DEEM_CROSS_SUITES:-}"
    DEEM_SAMPLE_ROUNDS=${DEEM_SAMPLE_ROUNDS:-1} \
        meson test -C "build-cross/$1/deem" --print-errorlogs --timeout-multiplier 3 "${suites[@]}"
    count_tests "build-cross/$1/deem/meson-logs/testlog.json"
}

cross() {
    [ $# -gt 0 ] || set -- msvc windows aarch64
    local platform
    for platform in "$@"; do
        if [ "$platform" = msvc ]; then check_as_msvc; else test_on "$platform"; fi
    done
}
