#!/usr/bin/env bats
# CDNA4's ops against everything in cdna4/.
load ../common

DATA=$BATS_TEST_DIRNAME/cdna4

# Turns lines of `MNEMONIC OPERANDS... DST` into the unit's mixed vectors.
mixed() {
    cvtsim list cdna4 | awk '
        FILENAME == "-" && $1 == "op" { sub(/^cdna4\./, "", $3); rows[$3] = $0 }
        FILENAME != "-" {
            count = split(rows[$1], row)
            delete given
            for (i = 4; i <= count; i++)
                given[row[i]] = $(i - 2)
            line = sprintf("%X", row[2])
            split("src0 src1 seed scale old sel abs neg ovfl", names)
            for (i = 1; i in names; i++)
                line = line " " (names[i] in given ? given[names[i]] : 0)
            print line, $NF
        }' - "$1"
}

@test "rocjitsu and HIP" {
    tar -xzf "$DATA/recordings.tar.gz"
    awk '{ name = FILENAME; gsub(/.*\/|\.txt/, "", name); print name, $0 }' rocjitsu/* hip/* >lines
    mixed lines >vectors.txt
    run -0 cvtsim ver cdna4 vectors.txt --json report.json
    report '.checked == 4236 + 1173 and (.ops | length == 63) and all(.ops[]; .checked > 0)'
}

@test "the values of devices, and of tests that run on them" {
    grep -v '^#\|first=' "$DATA/device_values.txt" | cut -d' ' -f2- >lines
    mixed lines >vectors.txt
    run -0 cvtsim ver cdna4 vectors.txt --json report.json
    report '.checked == 58'
}

@test "those that pin only the first element" {
    grep -v '^#' "$DATA/device_values.txt" | grep first= | cut -d' ' -f2- >lines
    mixed lines | sed 's/ first=.*//' | cvtsim eval cdna4 | awk '{ print $NF }' | paste -d' ' lines - >results
    while read -r mnemonic rest; do
        wanted=${rest#*first=} wanted=${wanted% *}
        case $wanted,$mnemonic in
        nan,*_fp8_*) wanted='[7F]F' ;;
        nan,*_bf8_*) wanted='[7F][DEF]' ;;
        inf,*) wanted='[7F]C' ;;
        esac
        [[ $rest =~ $wanted$ ]] || { echo "$mnemonic $rest"; return 1; }
    done <results
    (($(wc -l <results) == 55))
}

@test "where the sources differ, the model does not follow them, and names rocjitsu's assumption" {
    grep -v '^#' "$DATA/known_differences.txt" | cut -d' ' -f3- >lines
    mixed lines >vectors.txt
    run -0 cvtsim ver cdna4 vectors.txt
    for class in B1 B2 B4; do
        grep "^rocjitsu $class " "$DATA/known_differences.txt" | cut -d' ' -f3- | sed 's/ [^ ]*$//' >lines
        mixed lines >vectors.txt
        run -1 cvtsim ver cdna4 vectors.txt --json report.json
        report ".mismatches == .checked and ([.causes[].cause] | unique == [\"$class\"])"
    done
}
