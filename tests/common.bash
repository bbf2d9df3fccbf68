# Loaded by every Bats file. Each test runs in an empty folder of its own, with the built cvtsim
# first on PATH and a build cache that all tests share.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export ROOT
export BUILD=${BUILD:-$ROOT/build}
export PATH=$BUILD/bin:$PATH
export XDG_CACHE_HOME=$BUILD/test-cache
unset MAKEFLAGS MAKELEVEL MFLAGS

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# The last `run` printed this text.
says() {
    # shellcheck disable=SC2154
    [[ $output == *"$1"* ]] || { echo "expected to read: $1"; return 1; }
}

# report FILTER: the jq filter holds of report.json.
report() {
    jq -e "$1" report.json >/dev/null || { echo "not true: $1"; cat report.json; return 1; }
}
