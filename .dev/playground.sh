# shellcheck shell=bash
# The playground and the example game, which ./dev web builds from the npm package.

PLAYGROUND_TESTS=tests/web/playground

# bundle_playground ARGUMENT...: see bundle.js.
bundle_playground() {
    [ src/playground/node_modules/.package-lock.json -nt src/playground/package-lock.json ] ||
        npm ci --prefix src/playground --ignore-scripts --no-audit --no-fund >&2
    node src/playground/bundle.js "$@"
}

bundle_studio_page() {
    bundle_playground studio "$1"
}

build_playground() {
    bundle_playground playground "$WEB_OUT/playground" "$WEB_OUT/package"
    rm -rf "$WEB_OUT/game"
    cp -r examples/web "$WEB_OUT/game"
    cp -r "$WEB_OUT/package" "$WEB_OUT/game/deem"
    echo "dev: built $WEB_OUT/playground and $WEB_OUT/game" >&2
}

test_playground() {
    need chromium firefox-esr
    local file
    for file in "$PLAYGROUND_TESTS"/*_test.js; do node --test-reporter=spec "$file"; done
    DEEM_BROWSER=firefox node --test-reporter=spec "$PLAYGROUND_TESTS/tour_test.js"
}

pictures_web() {
    need chromium fonts-inter
    node "$PLAYGROUND_TESTS/picture.js" docs
}
