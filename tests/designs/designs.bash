# For the tests of users' designs, which are in the folder RTL.
load ../common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    RTL=$ROOT/tests/designs/rtl
    export RTL
}

# check STATUS ARGUMENT...: runs cvtsim, which must end with that status, and keeps its report.
check() {
    run "-$1" cvtsim "${@:2}" --json report.json
}

# causes CAUSE=COUNT...: the report has just these, in any order.
causes() {
    local wanted
    wanted=$(printf '%s\n' "$@" | jq -Rn '[inputs] | sort')
    report "([.causes[] | \"\(.cause)=\(.count)\"] | sort) == $wanted"
}

assumed() {
    report "(.design.assumed | join(\" \")) == \"$*\""
}

# replays [FILTER]: each cause's replay command fails, and for that cause.
# shellcheck disable=SC2120
replays() {
    local cause command count=0
    while IFS=' ' read -r cause command; do
        run -1 bash -c "$command --json replay.json"
        jq -e --arg cause "$cause" 'any(.causes[]; .cause == $cause)' replay.json >/dev/null
        count=$((count + 1))
    done < <(jq -r "${1:-.causes[]} | \"\(.cause) \(.example.replay)\"" report.json)
    ((count > 0))
}

# never_passes ARGUMENT...: each of the four commands finds the fault.
never_passes() {
    local command
    for command in sim sweep prove; do
        check 1 "$command" "$@"
        replays
    done
    check 1 mutate "$@" --mutants 4
    says "even without a fault"
    replays
}

# never_passes_inspection CAUSE ARGUMENT...: the three commands find a hazard that is a fault.
never_passes_inspection() {
    local command
    for command in sim sweep prove; do
        check 1 "$command" "${@:2}"
        causes "$1=1"
        replays
    done
}
