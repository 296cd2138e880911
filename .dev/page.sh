# shellcheck shell=bash
# Checks and tests the studio's page. Only these jobs need Node.

PAGE_TOOLS=tests/studio/node_modules/.bin
PAGE_SOURCES=('src/studio/page/*.js' 'src/studio/page/*.css' 'src/studio/page/*.html' 'tests/studio/*.js'
    'src/lsp/*.js' 'tests/vscode/*.js' 'src/bindings/web/*.js' 'src/bindings/web/*.ts' 'tests/web/*.js'
    {src/playground,examples/web}/'*.'{js,css,html})

need_page_tools() {
    command -v node >/dev/null || need nodejs
    need npm
    [ tests/studio/node_modules/.package-lock.json -nt tests/studio/package-lock.json ] ||
        npm ci --prefix tests/studio --ignore-scripts --no-audit --no-fund >&2
}

# prettier_page --check | --write
prettier_page() {
    with_files "${PAGE_SOURCES[@]}" -- "$PAGE_TOOLS/prettier" --print-width 100 --log-level warn "$1"
}

lint_page() {
    need_page_tools
    local status=0
    with_files '*.js' -- "$PAGE_TOOLS/eslint" --config tests/studio/eslint.config.js || status=1
    "$PAGE_TOOLS/tsc" --project src/studio/page || status=1
    "$PAGE_TOOLS/tsc" --project tests/studio || status=1
    prettier_page --check || status=1
    return $status
}

format_page() {
    need_page_tools
    prettier_page --write
}

page() {
    local job=${1:-test} name files=()
    shift || true
    [[ $job =~ ^(test|bench|pictures)$ ]] || fail "page takes test, bench or pictures"
    need chromium
    need_page_tools
    build
    export DEEM_BUILD=$PWD/build
    case $job in
    test)
        need firefox-esr
        build_game
        for name in "$@"; do files+=("tests/studio/e2e/${name}_test.js"); done
        [ $# -gt 0 ] || files=(tests/studio/e2e/*_test.js)
        # One browser at a time.
        for name in "${files[@]}"; do node --test-reporter=spec "$name"; done
        [ $# -gt 0 ] || DEEM_BROWSER=firefox node --test-reporter=spec tests/studio/e2e/tour_test.js
        ;;
    bench) node tests/studio/e2e/bench.js ;;
    pictures)
        need fonts-inter
        node tests/studio/e2e/pictures.js docs/studio "$@"
        ;;
    esac
}
