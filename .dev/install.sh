# shellcheck shell=bash
# Tries each way of getting deem into a game, outside the checkout.

INSTALL_PACKAGES=(git g++ cmake python3 groff-base zsh fish)

check_installing() {
    need "${BUILD_PACKAGES[@]}" "${INSTALL_PACKAGES[@]}"
    python3 -B -m unittest tests.install.test_libraries tests.install.test_shells
}
