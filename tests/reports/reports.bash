# Makes the reports of checks without a design: each case is a run of `ver` on a file.
load ../common

# a_case OP MODE [OPTION...]: prints a case whose design follows these options too.
a_case() {
    local mode
    read -ra mode <<<"$2"
    cvtsim gen "$1" "${mode[@]}" "${@:3}" --bare -o case.txt
    cvtsim ver "$1" "${mode[@]}" case.txt --json - 2>/dev/null |
        jq -c --arg mode "$2" '. + {$mode, options: $mode, method: "proof"} | del(.unchecked_count)'
}

# as_check [FILTER]: joins the cases on standard input, and changes the whole with the filter.
# shellcheck disable=SC2120
as_check() {
    jq -s 'to_entries | map(.value + {case_number: .key}) |
        {format: 1, command: "check", op: "", options: "", seed: 1, examples: [], tools: {cvtsim: "1"},
         design: {name: "unit", engine: "ABC"}, case_count: length, cases: .,
         scope: {ties: ["--tie enable=1", "[round rtz] --tie rm=1"], ignored: ["[dst i8] --ignore top"],
                 sources: [{path: "unit.sv", sha256: "0123abcd"}]}} | '"${1:-.}"' |
        . + {checked: ([.cases[].checked] | add), mismatches: ([.cases[].mismatches] | add),
             waived: ([.cases[].waived] | add), matching_options: null,
             verdict: ([.cases[].verdict] | if any(. == "fail") then "fail"
                                            elif any(. == "error") then "error" else "pass" end)}'
}

# Toward zero, Inf becomes finite on its way to f16 and e5m2.
cases_of_faulty_unit() {
    local op mode
    for op in {bf16,e4m3ieee}_to_{f16,e5m2,f32}; do
        for mode in rne rtz rdn; do
            if [[ $mode == rne || $op == *f32 ]]; then
                a_case "$op" "--round $mode"
            else
                a_case "$op" "--round $mode" --inf saturate
            fi
        done
    done
}

# The filter that leaves case N without a verdict.
no_verdict() {
    echo ".cases[$1] |= {op, options, mode, case_number, error: \"ABC was killed\", verdict: \"error\",
                         checked: 0, mismatches: 0, waived: 0, matching_options: null}"
}

count_of() {
    grep -cF -- "$1" <<<"${output-}"
}
