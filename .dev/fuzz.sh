# shellcheck shell=bash
# Runs the targets of tests/fuzz under libFuzzer, ASan and UBSan.

FUZZ_PACKAGES=(clang libclang-rt-dev llvm)

# What a target has learnt, its log and any input that broke it stay in build-fuzz/runs/NAME.
fuzz_one() (
    local run_target=("$1" "--target=$2")
    mkdir -p "build-fuzz/runs/$2/learnt"
    cd "build-fuzz/runs/$2" || exit
    rm -rf seeds
    "${run_target[@]}" --prepare
    "${run_target[@]}" -dict=dictionary -max_total_time="${FUZZ_SECONDS:-60}" -timeout=60 \
        -entropic_scale_per_exec_time=1 learnt seeds 2>log ||
        fail "$2 failed in $PWD:"$'\n'"$(grep -v '^#[0-9]' log | tail -n 60)"
    echo "$2: $(grep '^#.*DONE' log)"
)

fuzz() {
    need "${FUZZ_PACKAGES[@]}"
    local flags='-fsanitize=fuzzer-no-link -fno-sanitize-recover=all -DDEEM_GUARD_ARENAS'
    CC=clang CXX=clang++ configure_with_tests build-fuzz --buildtype=debug -Doptimization=1 \
        -Db_sanitize=address,undefined -Db_lundef=false "-Dc_args=$flags" "-Dcpp_args=$flags"
    ninja -C build-fuzz tests/fuzz/fuzz >&2
    local fuzzer=$PWD/build-fuzz/tests/fuzz/fuzz name names=("$@") known
    known=$("$fuzzer")
    [ $# -gt 0 ] || mapfile -t names <<<"$known"
    for name in "${names[@]}"; do
        grep -qxF -- "$name" <<<"$known" || fail "\`$name\` is not among: ${known//$'\n'/ }"
        fuzz_one "$fuzzer" "$name"
    done
}
