# shellcheck shell=bash
# Checks and formats the source.

LINT_PACKAGES=(git clang-format clang-tidy shellcheck mypy)

# Passes on the project's files that match the patterns, uncommitted ones too, to a command.
with_files() {
    local patterns=()
    while [ "$1" != -- ]; do
        patterns+=("$1")
        shift
    done
    shift
    git ls-files --cached --others --exclude-standard -- "${patterns[@]}" |
        while read -r file; do [ ! -f "$file" ] || printf '%s\0' "$file"; done | xargs -0 -r "$@"
}

# Only what this machine compiles can be analysed.
tidy() {
    local file
    with_files "$@" -- printf '%s\n' | while read -r file; do
        ! grep -qF "\"file\": \"../$file\"" build/compile_commands.json || echo "$file"
    done | xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy --quiet -p build 2>&1 |
        { grep -v ' generated\.$' || true; }
}

# Older Debian releases have no ruff, but conda-forge has.
need_ruff() {
    PATH=$PATH:$PWD/build-ruff/bin
    if ! command -v ruff >/dev/null && command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$PWD/build-ruff" -c conda-forge ruff >&2
    fi
    need ruff
}

lint() {
    need "${LINT_PACKAGES[@]}"
    need_ruff
    configure_with_tests build --buildtype=release
    ninja -C build build.ninja >/dev/null
    [ $# -gt 0 ] || set -- '*.c' '*.cpp' '*.h' '*.hpp'
    local status=0
    check_layers || status=1
    with_files dev .ci/run '*.sh' -- shellcheck || status=1
    with_files '*.py' -- ruff check --quiet --no-cache || status=1
    with_files 'src/*.py' 'tests/bindings/test_*.py' -- mypy --strict --no-error-summary \
        --cache-dir=build/mypy || status=1
    with_files tests/{abi,bindings/unity,cross,install}/'*.py' -- mypy --strict --no-error-summary \
        --explicit-package-bases --cache-dir=build/mypy || status=1
    lint_page || status=1
    with_files "$@" -- clang-format --dry-run --Werror || status=1
    tidy "$@" || status=1
    [ $status = 0 ] || fail "lint found problems"
    echo "lint found no problems"
}

format() {
    need git clang-format
    with_files '*.c' '*.cpp' '*.h' '*.hpp' -- clang-format -i
    format_page
}
