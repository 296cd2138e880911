# shellcheck shell=bash
# Builds the C# binding and runs its tests and its example.

CSHARP_PACKAGES=(g++ binutils mono-mcs mono-runtime libmono-system-numerics4.0-cil)

CSHARP_OUT=build/csharp
CSHARP_SYSTEM=$PWD/$CSHARP_OUT/system # Mono's own assemblies, compiled ahead of time
CSHARP_OPTIONS=(-nologo -langversion:7.2 -optimize -warnaserror)
CSHARP_BINDING=(-target:library -unsafe '-recurse:src/bindings/csharp/Runtime/*.cs')

# build_csharp FOLDER COMPILER...
build_csharp() {
    local folder=$CSHARP_OUT/$1
    shift
    mkdir -p "$folder"
    local compile=("$@" "${CSHARP_OPTIONS[@]}")
    "${compile[@]}" "-out:$folder/Deem.dll" "-doc:$folder/Deem.xml" "${CSHARP_BINDING[@]}"
    "${compile[@]}" "-out:$folder/Tests.exe" "-r:$folder/Deem.dll" tests/bindings/csharp/*.cs
    "${compile[@]}" "-out:$folder/Shooter.exe" "-r:$folder/Deem.dll" examples/csharp/Shooter.cs
    # Debian's Godot has no C#, so that example meets stand-ins.
    "${compile[@]}" "-out:$folder/Godot.exe" -define:GODOT "${CSHARP_BINDING[@]}" -target:exe \
        tests/bindings/csharp/Runner.cs tests/bindings/engines/Godot*.cs examples/csharp/GodotBrains.cs
}

# run_csharp FOLDER RUNTIME...: the example must print what its page shows.
run_csharp() {
    local folder=$CSHARP_OUT/$1
    shift
    printf '%s: ' "${1##*/}"
    "$@" "$folder/Tests.exe"
    quietly "$@" "$folder/Godot.exe"
    "$@" "$folder/Shooter.exe" |
        diff - <(awk '/^```/ { is_shown = /text/; next } is_shown' docs/csharp.md)
}

compile_ahead_of_time() {
    local name
    for name in "$@"; do
        [ "$name.so" -nt "$name" ] || MONO_PATH=$(dirname "$name"):$CSHARP_SYSTEM quietly mono --aot=full "$name"
    done
}

# Without a JIT, Mono refuses what IL2CPP would: an unmarked callback, or code made at run time.
# run_ahead_of_time PROGRAM [ARG...]: with the assemblies beside it.
run_ahead_of_time() {
    local folder name
    folder=$(dirname "$1")
    mkdir -p "$CSHARP_SYSTEM"
    for name in mscorlib Mono.Security System{,.Configuration,.Core,.Numerics,.Security,.Xml}; do
        [ -f "$CSHARP_SYSTEM/$name.dll.so" ] || cp -L "/usr/lib/mono/4.5/$name.dll" "$CSHARP_SYSTEM"
    done
    compile_ahead_of_time "$CSHARP_SYSTEM"/*.dll "$folder"/*.{dll,exe}
    printf 'mono --full-aot: '
    MONO_PATH=$folder:$CSHARP_SYSTEM mono --full-aot "$@"
}

run_csharp_ahead_of_time() {
    local folder=$CSHARP_OUT/ahead
    mkdir -p "$folder"
    cp "$CSHARP_OUT"/mono/{Deem.dll,Tests.exe} "$folder"
    run_ahead_of_time "$folder/Tests.exe" --without HeaderTests
}

# Debian has no .NET, but conda-forge has.
need_dotnet() {
    DOTNET_ROOT=${DOTNET_ROOT:-$PWD/build-dotnet/lib/dotnet}
    if [ ! -x "$DOTNET_ROOT/dotnet" ]; then
        command -v micromamba >/dev/null || fail "install micromamba, or set DOTNET_ROOT to a .NET 8 SDK"
        DOTNET_ROOT=$PWD/build-dotnet/lib/dotnet
        micromamba create -q -y -p "$PWD/build-dotnet" -c conda-forge dotnet-sdk=8 >&2
    fi
    export DOTNET_ROOT DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
}

# Roslyn, which sees nothing but .NET Standard 2.1.
standard_compiler() {
    local compiler=("$DOTNET_ROOT"/sdk/8.*/Roslyn/bincore/csc.dll)
    local standard=$DOTNET_ROOT/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll
    "$DOTNET_ROOT/dotnet" "${compiler[0]}" -nostdlib -warn:9999 "-r:$standard" "$@"
}

# Its output runs on .NET, as in Godot. The tiered JIT is off: it allocates a few bytes at chance
# moments, which would count as garbage.
check_csharp_standard() {
    need_dotnet
    build_csharp standard standard_compiler
    run_csharp standard "$DOTNET_ROOT/dotnet" exec --runtimeconfig tests/bindings/runtimeconfig.json
}

csharp() {
    need_build_folder "${CSHARP_PACKAGES[@]}"
    ninja -C build build.ninja >/dev/null
    local log
    log=$(meson compile -C build deem:shared_library deem-studio:shared_library \
        deem-navigation:shared_library 2>&1) || fail "$log"
    export LD_LIBRARY_PATH=$PWD/build/src:$PWD/build/src/studio:$PWD/build/src/navigation
    build_csharp mono mcs -r:System.Numerics
    case ${1:-} in
    '') run_csharp mono mono ;;
    example) mono "$CSHARP_OUT/mono/Shooter.exe" ;;
    all)
        run_csharp mono mono
        run_csharp_ahead_of_time
        check_csharp_standard
        ;;
    *) fail "csharp takes example, all or nothing" ;;
    esac
}
