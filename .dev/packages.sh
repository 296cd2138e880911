# shellcheck shell=bash
# Installs what a job needs. Packages go by their Debian names.

# Debian's modules serve only Debian's own Python, which need not be the first on the PATH.
has_python_module() {
    local python=python3
    ! command -v apt-get || python=/usr/bin/python3
    $python -c "import ${1//-/_}"
}

# A tool may come from anywhere, so the package database is asked last.
is_installed() {
    case $1 in
    gcc) command -v "${CC:-cc}" ;;
    g++) command -v "${CXX:-c++}" ;;
    ninja-build) command -v ninja ;;
    libyaml-dev) pkg-config --exists yaml-0.1 ;;
    libcjson-dev) pkg-config --exists libcjson ;;
    libpcre2-dev) pkg-config --exists libpcre2-8 ;;
    libclang-rt-dev) compgen -G "$(clang -print-runtime-dir)/libclang_rt.tsan*" ;;
    neovim) command -v nvim ;;
    python3-*) has_python_module "${1#python3-}" ;;
    libmicrohttpd-dev) pkg-config --exists libmicrohttpd ;;
    librecast-dev) pkg-config --exists recastnavigation || [ -f /usr/include/recastnavigation/Recast.h ] ;;
    libnlopt-dev) pkg-config --exists nlopt ;;
    libsdl2-dev) pkg-config --exists sdl2 ;;
    check) pkg-config --exists check ;;
    locales) [ -d /usr/share/i18n/locales ] || ! command -v apt-get ;;
    *) command -v "$1" || [ "$(dpkg-query -W -f '${db:Status-Status}' "$1")" = installed ] ;;
    esac >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Jobs may run side by side. One must not take a package that another has only half installed.
APT_LOCK=$PWD/.dev/packages.sh

need() {
    local package missing=()
    ! command -v apt-get >/dev/null || flock "$APT_LOCK" true
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    command -v apt-get >/dev/null || fail "install what Debian calls: ${missing[*]}"
    echo "dev: installing ${missing[*]}" >&2
    local apt=(as_root flock "$APT_LOCK" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends libc6-dev "${missing[@]}" >&2 ||
        fail "could not install: ${missing[*]}"
}
