# shellcheck shell=bash
# Packages the extension for VS Code, and tests it in code-server, which is VS Code in a browser.

CODE_SERVER=code-server=4.114.0

# In a copy, which keeps the packages out of src/ and puts the licence beside the manifest.
package_extension() {
    local source=src/lsp/editors/vscode copy=build/vscode
    need_page_tools
    mkdir -p $copy
    cp $source/{.npmrc,README.md,*.js,*.json} LICENSE $copy
    [ $copy/node_modules/.package-lock.json -nt $source/package-lock.json ] ||
        npm ci --prefix $copy --omit=optional --ignore-scripts --no-audit --no-fund >&2
    "$PAGE_TOOLS/tsc" --project $copy --typeRoots tests/studio/node_modules/@types
    (cd $copy && quietly node_modules/.bin/vsce package --allow-missing-repository --out ../deem.vsix)
}

need_code_server() {
    [ ! -d "build-code-server/share/code-server" ] || return 0
    command -v micromamba >/dev/null || fail "install micromamba, which fetches $CODE_SERVER"
    micromamba create -q -y -p "$PWD/build-code-server" -c conda-forge "$CODE_SERVER" >&2
}

vscode() {
    [[ $* =~ ^(test)?$ ]] || fail "vscode takes test, or nothing"
    package_extension
    echo build/deem.vsix
    [ $# -gt 0 ] || return 0
    need chromium
    need_code_server
    build
    DEEM_BUILD=$PWD/build node --test-reporter=spec tests/vscode/extension_test.js
}
