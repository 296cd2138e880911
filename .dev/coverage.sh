# shellcheck shell=bash
# Measures which lines the test suite runs.

COVERAGE_PACKAGES=(gcovr)
TOOL_FOLDERS='src/(cli|lsp|studio)/'

share_of_lines() {
    gcovr --add-tracefile build-coverage/counts.json --print-summary "$@" | sed -n 's/^lines: //p'
}

coverage() {
    need "${COVERAGE_PACKAGES[@]}"
    # Atomic counts, as some tests use threads.
    CC=gcc CXX=g++ configure_with_tests build-coverage --buildtype=debug -Db_coverage=true \
        -Dc_args=-fprofile-update=atomic
    ninja -C build-coverage >&2
    find build-coverage -name '*.gcda' -delete
    local status=0 report=build-coverage/report
    meson test -C build-coverage --print-errorlogs "$@" >&2 || status=$?
    mkdir -p $report
    gcovr --filter src/ -j 2 --json build-coverage/counts.json build-coverage
    gcovr --add-tracefile build-coverage/counts.json --html-details $report/index.html
    echo "library: $(share_of_lines --exclude "$TOOL_FOLDERS")"
    echo "tools:   $(share_of_lines --filter "$TOOL_FOLDERS")"
    echo "each line is shown in $report/index.html"
    return $status
}
