# shellcheck shell=bash
# Measures which lines the test suite runs.

COVERAGE_PACKAGES=(gcovr)
TOOL_FOLDERS='src/(cli|lsp|studio)/'

coverage() {
    need "${COVERAGE_PACKAGES[@]}"
    local folder=build-coverage
    # Atomic counts, as some tests use threads.
    CC=gcc configure_with_tests $folder --buildtype=debug -Db_coverage=true \
        -Dc_args=-fprofile-update=atomic
    ninja -C $folder >&2
    find $folder -name '*.gcda' -delete
    local status=0
    meson test -C $folder --print-errorlogs "$@" >&2 || status=$?
    mkdir -p $folder/report
    gcovr --filter src/ -j 2 --json $folder/counts.json $folder
    gcovr --add-tracefile $folder/counts.json --html-details $folder/report/index.html
    echo "library $(gcovr --add-tracefile $folder/counts.json --exclude "$TOOL_FOLDERS" --print-summary | grep ^lines)"
    echo "tools   $(gcovr --add-tracefile $folder/counts.json --filter "$TOOL_FOLDERS" --print-summary | grep ^lines)"
    echo "each line: $folder/report/index.html"
    return $status
}
