# shellcheck shell=bash
# Compiles the source as MSVC would see it: no GNU extensions, and the branches for _MSC_VER.
# clang stands in for the compiler and Wine's headers for the Windows SDK, so nothing is linked.

MSVC_PACKAGES=(git clang libwine-dev gcc-mingw-w64-x86-64-win32)

check_as_msvc() {
    need "${MSVC_PACKAGES[@]}" "${BUILD_PACKAGES[@]}" "${CROSS_PACKAGES[@]}"
    build_cross_libraries windows
    local sdk=/usr/include/wine/wine libraries=build-cross/windows/prefix/include
    git ls-files 'src/*.c' ':!*_posix.c' ':!src/studio' |
        xargs -n 20 -P "$(getconf _NPROCESSORS_ONLN)" clang --target=x86_64-pc-windows-msvc \
            -std=c11 -fsyntax-only -Wall -Wvla -pedantic -Werror \
            -isystem $sdk/msvcrt -isystem $sdk/windows -isystem $libraries -isystem $libraries/cjson \
            -Isrc -Isrc/include -DDEEM_BUILDING -DDEEM_VERSION_TEXT='""'
    echo "the source compiles as for MSVC"
}
