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

# plant FILE OLD NEW: changes a copy of the built-in RTL, in ./rtl.
plant() {
    [[ -d rtl ]] || cp -r "$ROOT/rtl" rtl
    local text
    text=$(<"rtl/$1")
    [[ $text == *"$2"* ]] || { echo "rtl/$1 no longer holds: $2"; return 1; }
    printf '%s\n' "${text/"$2"/"$3"}" >"rtl/$1"
}

# Runs the first replay command in report.json, which must fail again.
replay_fails() {
    run -1 bash -c "$(jq -r '.causes[0].example.replay' report.json)"
}

only_if_long() {
    [[ ${LONG:-} ]] || skip "make test-long runs it"
}

# Every line in a long run, and else every seventh.
some_lines() {
    awk -v long="${LONG:-}" 'long || NR % 7 == 1'
}
