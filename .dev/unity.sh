# shellcheck shell=bash
# Builds the Unity package, and tests it on stand-ins for Unity.

UNITY_PACKAGES=(mono-mcs mono-runtime python3-yaml)
UNITY_OUT=build/unity

# DEEM_UNITY_PLATFORMS=linux leaves out the libraries for Windows, which take minutes.
build_unity() {
    local platform library file version
    rm -rf "$UNITY_OUT"/{native,*.tgz}
    for platform in ${DEEM_UNITY_PLATFORMS:-linux windows}; do
        need_native "$platform"
        for library in deem deem-navigation deem-studio; do
            file=lib$library.so
            [ "$platform" != windows ] || file=$library.dll
            native_link "$platform" "$UNITY_OUT/native/$platform/$file" "$(native_functions $library)"
        done
    done
    native_licences "$UNITY_OUT/native/licences"
    version=$(sed -n 's/^  "version": "\(.*\)",/\1/p' src/bindings/unity/package.json)
    UNITY_TARBALL=$UNITY_OUT/com.deem.engine-$version.tgz
    python3 -B src/bindings/pack_unity.py "$UNITY_OUT/native" "$UNITY_TARBALL"
    echo "$UNITY_TARBALL"
}

# compile_unity FOLDER DEFINES COMPILER...: the package's assemblies, as its asmdefs divide them.
compile_unity() {
    local folder=$UNITY_OUT/$1 defines="UNITY_5_3_OR_NEWER;$2" package=$UNITY_OUT/package
    shift 2
    mkdir -p "$folder"
    local compile=("$@" "${CSHARP_OPTIONS[@]}" "-define:$defines" -target:library)
    "${compile[@]}" "-out:$folder/UnityEngine.dll" tests/bindings/unity/engine/*.cs
    UNITY_REFERENCES=("-r:$folder/UnityEngine.dll")
    if [[ $defines = *UNITY_EDITOR* ]]; then
        "${compile[@]}" "-out:$folder/UnityEditor.dll" "${UNITY_REFERENCES[@]}" tests/bindings/unity/editor/*.cs
        UNITY_REFERENCES+=("-r:$folder/UnityEditor.dll")
    fi
    "${compile[@]}" "-out:$folder/Deem.Runtime.dll" "${UNITY_REFERENCES[@]}" -unsafe \
        "-doc:$folder/Deem.Runtime.xml" "-recurse:$package/Runtime/*.cs"
    UNITY_REFERENCES+=("-r:$folder/Deem.Runtime.dll")
    [[ $defines != *UNITY_EDITOR* ]] ||
        "${compile[@]}" "-out:$folder/Deem.Editor.dll" "${UNITY_REFERENCES[@]}" "$package"/Editor/*.cs
}

# compile_unity_game PROGRAM DEFINES FILE...: against what compile_unity made last.
compile_unity_game() {
    mcs "${CSHARP_OPTIONS[@]}" "-out:$UNITY_OUT/$1" "-define:$2" "${UNITY_REFERENCES[@]}" \
        tests/bindings/csharp/Runner.cs "${@:3}"
}

# All from the unpacked tarball. Mono finds the native libraries beside the assemblies.
test_unity() {
    need "${UNITY_PACKAGES[@]}"
    need_dotnet
    rm -rf "$UNITY_OUT"/{package,editor,player}
    tar -xzf "$UNITY_TARBALL" -C "$UNITY_OUT"
    export DEEM_UNITY_PACKAGE=$PWD/$UNITY_OUT/package DEEM_UNITY_MANUAL=$PWD/docs/unity.md
    unset LD_LIBRARY_PATH
    /usr/bin/python3 -B -m unittest tests.bindings.unity.test_package
    local plugins=$DEEM_UNITY_PACKAGE/Plugins/Linux/x86_64
    local game=(tests/bindings/unity/game/*.cs "$DEEM_UNITY_PACKAGE"/Samples~/*/*.cs)

    # Unity compiles with Roslyn, for .NET Standard 2.1.
    compile_unity standard UNITY_EDITOR standard_compiler
    # There the library is linked in.
    compile_unity ios UNITY_IOS mcs

    compile_unity editor UNITY_EDITOR mcs
    compile_unity_game editor/Game.exe UNITY_EDITOR "${game[@]}"
    cp "$plugins"/*.so "$UNITY_OUT/editor"
    printf 'as in the editor: '
    mono "$UNITY_OUT/editor/Game.exe"

    compile_unity player UNITY_STANDALONE mcs
    compile_unity_game player/Game.exe UNITY_STANDALONE "${game[@]}"
    compile_unity_game player/Mistakes.exe UNITY_STANDALONE tests/bindings/unity/{Mistakes,game/Stage}.cs
    # The first goes without levels, as on a platform for which only deem was built.
    cp "$plugins/libdeem.so" "$UNITY_OUT/player"
    run_ahead_of_time "$UNITY_OUT/player/Mistakes.exe"
    cp "$plugins/libdeem-navigation.so" "$UNITY_OUT/player"
    run_ahead_of_time "$UNITY_OUT/player/Game.exe"
}

unity() {
    case ${1:-} in
    '') build_unity ;;
    test)
        build_unity
        test_unity
        ;;
    *) fail "unity takes test or nothing" ;;
    esac
}
