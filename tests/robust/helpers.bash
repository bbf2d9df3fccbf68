# shellcheck disable=SC2034,SC2154
load ../common

OP=f16_to_e5m2
DESIGN=(--rtl "$ROOT/tests/robust/narrow.sv")
REPORTS=(--json report.json --junit report.xml)

# What an earlier run might have left.
plant_passing_reports() {
    cvtsim gen "$OP" --count 1 | cvtsim ver "$OP" "${REPORTS[@]}" >/dev/null
}

# reports_tell STATUS CAUSE: both reports are valid and agree, and nothing unfinished is left.
reports_tell() {
    local verdicts=(pass fail error) tags=(system-out failure error)
    report ".verdict == \"${verdicts[$1]}\""
    (($1 < 2)) || jq -r .error report.json | grep -qF -- "$2"
    [[ $(xmllint --xpath 'name(//testcase/*)' report.xml) == "${tags[$1]}" ]]
    [[ -z $(find . -name 'unfinished-*' -o -name '*.*.??????') ]]
}

# ends STATUS CAUSE ARGUMENTS...: cvtsim gives this status and cause, in its reports too.
ends() {
    plant_passing_reports
    run "-$1" timeout 300 cvtsim "${@:3}" "${REPORTS[@]}"
    says "$2"
    reports_tell "$1" "$2"
}

# From here on the test has a cache of its own, which holds only Verilator's runtime.
use_own_cache() {
    cvtsim sim "$OP" "${DESIGN[@]}" --count 1 >/dev/null 2>&1
    mkdir -p cache/cvtsim
    cp -R --link "$XDG_CACHE_HOME"/cvtsim/runtime-* cache/cvtsim 2>/dev/null ||
        cp -R "$XDG_CACHE_HOME"/cvtsim/runtime-* cache/cvtsim
    export XDG_CACHE_HOME=$PWD/cache
}

# stand_in TOOL PATTERN CODE: on PATH, TOOL runs CODE if its arguments match, and is itself if not.
stand_in() {
    mkdir -p bin
    rm -f "bin/$1"
    cat >"bin/$1.new" <<END
#!/bin/bash
real=$(command -v "$1")
case "\$*" in $2) $3 ;; *) exec "\$real" "\$@" ;; esac
END
    chmod +x "bin/$1.new"
    mv "bin/$1.new" "bin/$1"
    PATH=$PWD/bin:$PATH
    hash -r
}

# Code for a stand-in that never ends, and starts a child that does not either.
stall() {
    echo "sleep 600 & echo \$\$ \$! >>'$PWD/pids'; wait"
}

wait_until() {
    for _ in {1..3000}; do
        "$@" && return
        sleep 0.02
    done
    false
}

stand_ins_are_gone() {
    local pid
    for pid in $(<pids); do
        [[ ! -e /proc/$pid ]] || { echo "process $pid is still there"; return 1; }
    done
}
