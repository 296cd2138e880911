# shellcheck shell=bash
# Holds the shared libraries to the record of their ABI in tests/abi/promised.

ABI_PACKAGES=(abigail-tools python3)

check_abi() {
    local verb
    case $* in
    '') verb=check ;;
    --record) verb='write' ;;
    *) fail "abi takes only --record" ;;
    esac
    need "${BUILD_PACKAGES[@]}" "${ABI_PACKAGES[@]}"
    configure build-abi --buildtype=debug --default-library=shared --auto-features=disabled \
        -Dstudio=enabled -Dnavigation=enabled
    ninja -C build-abi
    python3 -B -m unittest tests.abi.test_record
    python3 -B -m tests.abi.record $verb \
        build-abi/src/{libdeem,studio/libdeem-studio,navigation/libdeem-navigation}.so
}
