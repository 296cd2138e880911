# shellcheck shell=bash
# Compiles the source as MSVC would see it: no GNU extensions, and the branches for _MSC_VER.
# clang stands in for the compiler and Wine's headers for the Windows SDK, so nothing is linked.

MSVC_PACKAGES=(git clang libwine-dev gcc-mingw-w64-x86-64-win32)

check_as_msvc() {
    need "${MSVC_PACKAGES[@]}" "${BUILD_PACKAGES[@]}" "${CROSS_PACKAGES[@]}"
    build_cross_libraries windows
    local sdk=/usr/include/wine/wine libraries=build-cross/windows/prefix/include
    # Wine's headers come after clang's own intrinsics, clash with one, and lack sig_atomic_t.
    local flags=(--target=x86_64-pc-windows-msvc -std=c11 -Wall -Wvla -pedantic -Werror
        -idirafter "$sdk/msvcrt" -idirafter "$sdk/windows" -Dsig_atomic_t=int
        -D_InterlockedCompareExchange128=wine_exchange
        -isystem "$libraries" -isystem "$libraries/cjson"
        -Isrc -Isrc/include -DDEEM_BUILDING -DDEEM_VERSION_TEXT='""')
    with_files 'src/*.c' ':!*_posix.c' ':!src/bindings/godot' ':!src/bindings/web' -- \
        -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang "${flags[@]}" -S -o /dev/null
    write_bundle
    clang "${flags[@]}" -UDEEM_VERSION_TEXT -fsyntax-only "$BUNDLE/deem.c"
    echo "the source compiles as for MSVC"
}
