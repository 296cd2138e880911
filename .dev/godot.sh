# shellcheck shell=bash
# Builds the Godot addon, and tests and measures it in a real Godot.

GODOT_HOME=$PWD/build-godot
GODOT=$GODOT_HOME/root/usr/bin/godot
GODOT_SOURCE=src/bindings/godot
GODOT_OUT=build/godot
GODOT_ADDON=$GODOT_OUT/addons/deem
GODOT_FLAGS=(-Wall -Wextra -Wshadow -Wmissing-prototypes -Wvla -Wno-missing-field-initializers -Werror
    -Isrc -isystem "$GODOT_HOME/include")

# Only Debian's unstable suite has Godot 4. It is unpacked with its own libraries and its export
# template, from the machine's own mirror, and nothing is installed.
fetch_godot() (
    [ ! -f "$GODOT_HOME/complete" ] || return 0
    need patchelf
    echo "dev: fetching Godot" >&2
    rm -rf "$GODOT_HOME"/{root,apt/archives}
    mkdir -p "$GODOT_HOME"/apt/{lists/partial,archives}
    cd "$GODOT_HOME" || return
    local release packages program libraries=$PWD/root/usr/lib/x86_64-linux-gnu
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt fills this in.
    apt-get indextargets --no-release-info --format 'deb $(REPO_URI) unstable main' \
        'Identifier: Packages' 'Component: main' "Release: $release" | sort -u >apt/sources.list
    : >apt/status
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::State::Status=$PWD/apt/status"
        -o "Dir::Cache=$PWD/apt" -o Acquire::Languages=none)
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >/dev/null 2>&1 || true
    # A graphics driver is most of the download, and a headless Godot never opens it.
    mapfile -t packages < <("${apt[@]}" install -s --no-install-recommends godot godot-template-release |
        awk '/^Inst (lib|zlib|godot)/ && $2 !~ /^lib(llvm|z3|c-gconv)/ { print $2 }')
    [ ${#packages[@]} -gt 0 ] || fail "found no godot in Debian's unstable suite"
    (cd apt/archives && quietly "${apt[@]}" download "${packages[@]}")
    mkdir root
    find apt/archives -name '*.deb' -print0 | xargs -0 -P 2 -I {} dpkg-deb -x {} root
    rm -r apt/archives
    ln -s pulseaudio/"$(basename "$libraries"/pulseaudio/libpulsecommon-*.so)" "$libraries"
    patchelf --remove-rpath "$libraries/libpulse.so.0"
    while read -r program; do
        patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$program"
        patchelf --force-rpath --set-rpath "$libraries" "$program"
    done < <(find root -type f -size +10M -perm -u+x \( -name 'godot*' -o -name 'linux_*' \))
    mkdir -p include
    (cd include && quietly "$GODOT" --headless --dump-gdextension-interface)
    touch complete
)

# godot_libraries PLATFORM LIBRARY TOOLS: the extension, and the studio with the linter.
godot_libraries() {
    local platform=$1 folder=$GODOT_OUT/$1 bin=$GODOT_ADDON/bin source object objects=()
    need_native "$platform"
    mkdir -p "$folder"
    for source in "$GODOT_SOURCE"/native/*.c; do
        object=$folder/$(basename "$source" .c).o
        native_cc "$platform" "${GODOT_FLAGS[@]}" -c "$source" -o "$object"
        [[ $source == */linter.c ]] || objects+=("$object")
    done
    native_link "$platform" "$bin/$2" deem_godot_start "${objects[@]}"
    native_link "$platform" "$bin/$3" "deem_godot_lint $(native_functions deem-studio)" "$folder/linter.o"
    local needed
    needed=$("$(triplet_of "$platform")-objdump" -p "$bin/$2" "$bin/$3" |
        awk '$1 == "NEEDED" || /DLL Name:/ { print $NF }' |
        grep -viE '^(lib(c|m|dl|pthread)\.so|ld-linux|(kernel32|msvcrt|advapi32|bcrypt|ws2_32)\.dll)' || true)
    [ -z "$needed" ] || fail "the addon for $platform needs $needed"
    ! grep -q MHD_ "$bin/$2" || fail "$2 holds libmicrohttpd, which games must not have to ship"
}

# godot_addon PLATFORM...
godot_addon() {
    fetch_godot
    rm -rf "$GODOT_ADDON"
    mkdir -p "$(dirname "$GODOT_ADDON")"
    cp -r "$GODOT_SOURCE/addon" "$GODOT_ADDON"
    sed -i "s/@VERSION@/$(project_version)/" "$GODOT_ADDON/plugin.cfg"
    local platform
    for platform in "$@"; do
        case $platform in
        linux) godot_libraries linux libdeem_godot.so libdeem_tools.so ;;
        windows) godot_libraries windows deem_godot.dll deem_tools.dll ;;
        esac
    done
}

godot_zip() {
    need zip
    godot_addon linux windows
    native_licences "$GODOT_ADDON/licences"
    local archive
    archive=deem-godot-$(project_version).zip
    rm -f "$GODOT_OUT/$archive"
    (cd "$GODOT_OUT" && zip -qrX "$archive" addons)
    echo "$GODOT_OUT/$archive"
}

# godot_project NAME: a fresh copy of the demo, with the addon.
godot_project() {
    local project=$GODOT_OUT/$1
    rm -rf "$project" "$GODOT_OUT/home/godot/app_userdata"
    cp -r examples/godot "$project"
    cp -r "$GODOT_OUT/addons" "$project"
    # A headless Godot that finds an extension only in its first import may abort as it quits.
    mkdir -p "$project/.godot"
    echo res://addons/deem/deem.gdextension >"$project/.godot/extension_list.cfg"
}

# The tests are laid over the demo, so that one import and one export serve both.
godot_test_project() {
    local project=$GODOT_OUT/tests
    godot_addon linux
    godot_project tests
    cp -r tests/godot "$project/tests"
    cp tests/bench/{crowd,herd}.yaml "$project/tests/bench"
    cat tests/godot/settings.cfg >>"$project/project.godot"
    sed "s|@TEMPLATE@|$GODOT-template-release|" tests/godot/export.cfg >"$project/export_presets.cfg"
    mkdir "$project/manual"
    awk -v folder="$project/manual" '/^```/ { file = ""; is_first = 1; next }
        is_first && /^# res:/ { sub(/.*\//, ""); file = folder "/" $0; next }
        { is_first = 0 } file { print >file }' docs/godot.md
}

# run_godot PROGRAM ARG...: with settings of its own. A crash, a hang or a leak fails.
run_godot() {
    local home=$PWD/$GODOT_OUT/home log=$GODOT_OUT/log status=0
    XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home \
        timeout 600 "$1" --headless --no-header "${@:2}" >"$log" 2>&1 || status=$?
    if [ $status != 0 ] || grep -qE 'leaked|still in use|Unreferenced|Orphan' "$log"; then
        cat "$log" >&2
        fail "Godot ended with status $status, or leaked"
    fi
    sed -n 's/^>> //p' "$log"
}

godot_export() {
    local folder=$PWD/$GODOT_OUT/game
    rm -rf "$folder"
    mkdir "$folder"
    run_godot "$GODOT" --path "$GODOT_OUT/tests" --export-release Linux "$folder/game"
    [ "$(cd "$folder" && echo *)" = 'game game.pck libdeem_godot.so' ] ||
        fail "the export holds: $(ls "$folder")"
}

# godot_test [NAME...]: with names, only the game's tests that have one of them in their own.
godot_test() {
    local project=(--path "$GODOT_OUT/tests")
    godot_test_project
    export MALLOC_PERTURB_=165 # so that a use of freed memory shows
    if [ $# = 0 ]; then
        run_godot "$GODOT" "${project[@]}" --editor -- editor
        godot_export
        run_godot "$GODOT_OUT/game/game" --fixed-fps 60 -- exported
        run_godot "$GODOT" "${project[@]}" --export-pack Scenes "$PWD/$GODOT_OUT/game/scenes.pck"
        grep -q 'lacks parts of the addon' "$GODOT_OUT/log" || fail "a partial export was not reported"
    else
        run_godot "$GODOT" "${project[@]}" --import
    fi
    run_godot "$GODOT" "${project[@]}" --fixed-fps 60 -- test "$@"
}

# In an exported game, where GDScript is at its fastest.
godot_bench() {
    godot_test_project
    godot_export
    run_godot "$GODOT_OUT/game/game" --fixed-fps 60 -- bench
}

godot_lint() {
    fetch_godot
    need clang-tidy
    printf '%s\n' "$GODOT_SOURCE"/native/*.c | xargs -P "$(getconf _NPROCESSORS_ONLN)" -I {} \
        clang-tidy --quiet {} -- -std=c11 -Isrc/include "${GODOT_FLAGS[@]}" 2>&1 |
        { grep -v ' generated\.$' || true; }
}

godot() {
    local job=${1:-zip}
    shift || true
    case $job in
    zip) godot_zip ;;
    test) godot_test "$@" ;;
    bench) godot_bench ;;
    lint) godot_lint ;;
    demo)
        godot_addon linux
        godot_project demo
        echo "Open $GODOT_OUT/demo/project.godot in Godot."
        ;;
    *) fail "godot takes test, bench, lint, demo or nothing" ;;
    esac
}
