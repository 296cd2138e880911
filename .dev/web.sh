# shellcheck shell=bash
# Builds deem as WebAssembly, makes the npm package of it, and tests and times that.

WEB_OUT=build/web
WEB_CROSS=build-cross/web
WEB_TOOLS=$PWD/build-emscripten/bin
WEB_SYSROOT=$PWD/build-emscripten/lib/emscripten-4.0.9/cache/sysroot

# What emcc would pass to clang. Without it in between, a file takes a third less time. Each is
# compiled for size unless Meson says otherwise, and never as for a shared library.
WEB_FLAGS=(--target=wasm32-unknown-emscripten "--sysroot=$WEB_SYSROOT"
    -isystem "$WEB_SYSROOT/include/compat" -msimd128 -mllvm -wasm-enable-sjlj -mllvm -disable-lsr
    -Xclang -mrelocation-model -Xclang static -Oz)

# Debian's Emscripten is too old for WebAssembly's own longjmp.
need_emscripten() {
    [ ! -x "$WEB_TOOLS/emcc" ] || return 0
    command -v micromamba >/dev/null || fail "install micromamba, which fetches Emscripten"
    echo "dev: installing Emscripten" >&2
    quietly micromamba create -q -y -p "$PWD/build-emscripten" -c conda-forge emscripten=4.0.9
}

build_web_library() {
    build_cross_library web "$@" "-DCMAKE_C_COMPILER=$WEB_TOOLS/clang" \
        "-DCMAKE_C_FLAGS=${WEB_FLAGS[*]}" "-DCMAKE_AR=$WEB_TOOLS/llvm-ar" \
        "-DCMAKE_RANLIB=$WEB_TOOLS/llvm-ranlib"
}

# Its own build would make Detour too.
build_web_recast() (
    local prefix=$PWD/$WEB_CROSS/prefix
    [ ! -f "$prefix/lib/libRecast.a" ] || return 0
    fetch_cross_sources
    echo "dev: building Recast for web" >&2
    local source=("$CROSS_SOURCES"/recastnavigation-*/Recast)
    mkdir -p "$WEB_CROSS/libraries/recast"
    cd "$WEB_CROSS/libraries/recast" || return
    quietly "$WEB_TOOLS/clang++" "${WEB_FLAGS[@]}" -Os -DNDEBUG -fno-exceptions -fno-rtti \
        "-I${source[0]}/Include" -c "${source[0]}"/Source/*.cpp
    cp "${source[0]}"/Include/*.h "$prefix/include"
    "$WEB_TOOLS/llvm-ar" rcs "$prefix/lib/libRecast.a" ./*.o
)

build_web_libraries() {
    build_web_library libyaml
    build_web_library cjson -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF \
        -DENABLE_PUBLIC_SYMBOLS=OFF -DENABLE_HIDDEN_SYMBOLS=ON
    build_web_library pcre2 -DPCRE2_BUILD_PCRE2GREP=OFF -DPCRE2_BUILD_TESTS=OFF
    build_web_recast
    [ -f "$WEB_SYSROOT/lib/wasm32-emscripten/libdlmalloc.a" ] ||
        PATH=$WEB_TOOLS:$PATH quietly embuilder build libdlmalloc
    describe_cross_library web yaml-0.1 -DYAML_DECLARE_STATIC -lyaml
    describe_cross_library web libpcre2-8 -DPCRE2_STATIC -lpcre2-8
    describe_cross_library web recastnavigation '' -lRecast
}

describe_web_machine() {
    local flags ccache=
    printf -v flags "'%s', " "${WEB_FLAGS[@]}"
    ! command -v ccache >/dev/null || ccache="'ccache', "
    cat <<END
[binaries]
c = [$ccache'$WEB_TOOLS/clang']
cpp = [$ccache'$WEB_TOOLS/clang++']
ar = '$WEB_TOOLS/llvm-ar'
strip = '$WEB_TOOLS/llvm-strip'
pkgconfig = 'pkg-config'
emcc = ['$WEB_TOOLS/python3', '$WEB_TOOLS/emcc']

[built-in options]
c_args = [$flags]
c_link_args = ['--target=wasm32-unknown-emscripten']
cpp_args = [$flags'-fno-exceptions', '-fno-rtti']
cpp_link_args = c_link_args

[properties]
pkg_config_libdir = '$PWD/$WEB_CROSS/prefix/lib/pkgconfig'
libraries = '$PWD/$WEB_CROSS/prefix/lib'

[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
END
}

build_web_modules() {
    need meson ninja-build pkg-config "${CROSS_PACKAGES[@]}"
    need_emscripten
    build_web_libraries
    # Meson reads a machine's flags only once.
    describe_web_machine | cmp -s - "$WEB_CROSS/machine.ini" || {
        rm -rf "$WEB_CROSS/deem"
        describe_web_machine >"$WEB_CROSS/machine.ini"
    }
    configure "$WEB_CROSS/deem" --cross-file "$WEB_CROSS/machine.ini" --buildtype=plain \
        -Ddefault_library=static -Dprefer_static=true -Dwerror=true -Dnavigation=enabled
    ninja -C "$WEB_CROSS/deem" modules >&2
}

# Of all that is linked into the modules.
print_web_licences() {
    local file emscripten=$WEB_SYSROOT/../..
    for file in "$CROSS_SOURCES"/{libyaml-*/License,cjson-*/LICENSE,pcre2-*/LICENCE,recast*/License.txt} \
        "$emscripten"/{LICENSE,system/lib/libc/musl/COPYRIGHT}; do
        printf '==== %s\n\n%s\n\n' "$(basename "$(realpath "${file%/*}")")" "$(cat "$file")"
    done
}

build_web_package() {
    command -v node >/dev/null || need nodejs
    need npm
    local package=$WEB_OUT/package version
    version=$(project_version)
    rm -rf "$package" "$WEB_OUT"/deem-*.tgz
    mkdir -p "$package"
    cp -r src/bindings/web/package/. LICENSE "$package"
    cp "$WEB_CROSS"/deem/src/bindings/web/{raw.js,{deem,deem-runtime,deem-studio}.{js,wasm}} "$package"
    bundle_studio_page "$package/studio.html"
    sed -i "s/^  \"name\": .*/&\n  \"version\": \"$version\",/" "$package/package.json"
    print_web_licences >"$package/THIRD-PARTY-LICENSES"
    (cd "$package" && quietly npm pack --pack-destination ..)
    echo "dev: built $WEB_OUT/deem-$version.tgz" >&2
}

build_web() {
    build_web_modules
    build_web_package
    build_playground
}

# The package's sources import what the build makes, so only this job can check their types.
check_web_types() {
    need_page_tools
    local project
    for project in src/bindings/web src/playground examples/web tests/web; do
        "$PAGE_TOOLS/tsc" --project $project
    done
}

test_web() {
    [ $# -gt 0 ] || set -- types node chromium firefox playground
    build
    local part run=(node --test-reporter=spec)
    for part in "$@"; do
        case $part in
        types) check_web_types ;;
        playground) test_playground ;;
        node) "${run[@]}" tests/web/node_test.js ;;
        chromium | firefox)
            need "${part/firefox/firefox-esr}"
            DEEM_BROWSER=$part "${run[@]}" tests/web/browser_test.js
            ;;
        *) fail "web test knows types, node, chromium, firefox and playground, but not $part" ;;
        esac
    done
}

bench_web() {
    configure_with_tests build --buildtype=release
    ninja -C build tests/web/bench-native >&2
    node tests/web/bench/main.js
}

web() {
    local job=${1:-build}
    shift || true
    [[ $job =~ ^(build|test|bench|pictures)$ ]] || fail "web takes test, bench, pictures or nothing"
    build_web
    [ "$job" != build ] || return 0
    need_page_tools
    export DEEM_BUILD=$PWD/build
    "${job}_web" "$@"
}
