# shellcheck shell=bash
# Builds the libraries that deem and its tests need, statically, from Debian's sources. The platform
# is windows, aarch64, or linux for this machine.

CROSS_SOURCES=$PWD/build-cross/sources
CROSS_SOURCE_NAMES=(libyaml cjson pcre2 check libmicrohttpd recastnavigation)

# Uses the machine's own mirrors, but lists of its own, so that apt's settings stay as they are.
fetch_cross_sources() (
    [ "$(cat "$CROSS_SOURCES/complete" 2>/dev/null)" != "${CROSS_SOURCE_NAMES[*]}" ] || return 0
    rm -rf "$CROSS_SOURCES"
    mkdir -p "$CROSS_SOURCES"/apt/lists/partial
    cd "$CROSS_SOURCES" || return
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' "Release: $release" | sort -u >apt/sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >/dev/null 2>&1 || true
    quietly "${apt[@]}" source "${CROSS_SOURCE_NAMES[@]}"
    echo "${CROSS_SOURCE_NAMES[*]}" >complete
)

# What the names of a platform's compilers and tools begin with.
triplet_of() {
    case $1 in
    linux) cc -dumpmachine ;;
    windows) echo x86_64-w64-mingw32 ;;
    aarch64) echo aarch64-linux-gnu ;;
    esac
}

# build_cross_library PLATFORM SOURCE [OPTION...]: a static library, into the platform's prefix.
build_cross_library() {
    local platform=$1 source=$2 folder=build-cross/$1/libraries/$2
    shift 2
    [ ! -f "$folder/install_manifest.txt" ] || return 0
    fetch_cross_sources
    echo "dev: building $source for $platform" >&2
    [ "$platform" = linux ] || set -- --toolchain "$PWD/tests/cross/$platform.cmake" "$@"
    quietly cmake -G Ninja -S "$CROSS_SOURCES/$source"-*/ -B "$folder" \
        --install-prefix "$PWD/build-cross/$platform/prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    quietly ninja -C "$folder" install
}

# Without HTTPS, which Debian's own static library would need GnuTLS for.
build_http_library() (
    local folder=$PWD/build-cross/$1/libraries/libmicrohttpd prefix=$PWD/build-cross/$1/prefix
    [ ! -f "$prefix/lib/pkgconfig/libmicrohttpd.pc" ] || return 0
    fetch_cross_sources
    echo "dev: building libmicrohttpd for $1" >&2
    mkdir -p "$folder"
    cd "$folder" || return
    quietly "$CROSS_SOURCES"/libmicrohttpd-*/configure --host="$(triplet_of "$1")" \
        --build="$(cc -dumpmachine)" --prefix="$prefix" CFLAGS=-O1 --with-pic \
        --disable-{shared,https,curl,doc,examples,bauth,dauth,postprocessor,httpupgrade}
    # It marks its functions for export even in a static library.
    sed -i 's/__declspec(dllexport)//' MHD_config.h
    quietly make -j2 install
)

# Its own build would make Detour and the rest too.
build_recast() (
    local folder=$PWD/build-cross/$1/libraries/recast prefix=$PWD/build-cross/$1/prefix
    [ ! -f "$prefix/lib/libRecast.a" ] || return 0
    fetch_cross_sources
    echo "dev: building Recast for $1" >&2
    local source=("$CROSS_SOURCES"/recastnavigation-*/Recast)
    mkdir -p "$folder"
    cd "$folder" || return
    cp "${source[0]}"/Include/*.h "$prefix/include"
    quietly "$(triplet_of "$1")-g++" -c -O2 -fPIC -ffp-contract=off -fno-exceptions -DNDEBUG \
        "-I${source[0]}/Include" "${source[0]}"/Source/*.cpp
    "$(triplet_of "$1")-ar" rcs "$prefix/lib/libRecast.a" ./*.o
)

# describe_cross_library PLATFORM NAME CFLAGS LIBS: for pkg-config.
describe_cross_library() {
    local prefix=$PWD/build-cross/$1/prefix
    printf '%s\n' "Name: $2" 'Description: built by ./dev cross' 'Version: 0' \
        "Cflags: -isystem $prefix/include $3" "Libs: -L$prefix/lib $4" \
        >"$prefix/lib/pkgconfig/$2.pc"
}

build_cross_libraries() {
    build_cross_library "$1" libyaml
    build_cross_library "$1" cjson -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF \
        -DENABLE_PUBLIC_SYMBOLS=OFF -DENABLE_HIDDEN_SYMBOLS=ON
    build_cross_library "$1" pcre2 -DPCRE2_BUILD_PCRE2GREP=OFF -DPCRE2_BUILD_TESTS=OFF
    [ "$1" = linux ] || build_cross_library "$1" check
    # Their own descriptions are missing, or do not fit a static library.
    describe_cross_library "$1" yaml-0.1 -DYAML_DECLARE_STATIC -lyaml
    describe_cross_library "$1" libpcre2-8 -DPCRE2_STATIC -lpcre2-8
    describe_cross_library "$1" check '' '-lcheck -lm'
    # Neither the studio nor the levels have code of their own for AArch64.
    [ "$1" != aarch64 ] || return 0
    build_http_library "$1"
    build_recast "$1"
    describe_cross_library "$1" recastnavigation '' \
        "-lRecast $("$(triplet_of "$1")-g++" -print-file-name=libstdc++.a) -static-libgcc"
}
