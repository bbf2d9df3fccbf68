# Runs the `$ command` lines of each page's console blocks, and looks for the output that they show.
load ../common

# A line that holds `...` stands for some output, and is not looked for.
run_command() {
    local command=$1 status=0 wanted=0 line
    shift
    [[ $command =~ \#\ exit\ ([0-9]+)$ ]] && wanted=${BASH_REMATCH[1]}
    eval "$command" >"$BATS_TEST_TMPDIR/said" 2>&1 </dev/null || status=$?
    for line in "$@"; do
        [[ $line == *...* ]] || grep -qF -- "$line" "$BATS_TEST_TMPDIR/said" || status="$status, without: $line"
    done
    [[ $status == "$wanted" ]] && return
    printf '$ %s\ngave status %s:\n' "$command" "$status"
    cat "$BATS_TEST_TMPDIR/said"
    return 1
}

run_page() {
    local inside='' command='' shown=() line folder
    folder=$(mktemp -d -p "$BATS_TEST_TMPDIR")
    cp -r "$ROOT/docs/examples" "$folder/examples"
    ln -s "$ROOT"/{cmodel,docs,rtl,tests,vectors} "$folder"
    ln -s "$BUILD" "$folder/build"
    cd "$folder" || return
    while IFS= read -r line; do
        if [[ $inside && $command == *\\ ]]; then
            command+=$'\n'$line
        elif [[ $inside && ($line == '$ '* || $line == '```') ]]; then
            [[ -z $command ]] || run_command "$command" "${shown[@]}" || return
            command=${line:2}
            shown=()
            [[ $line == '```' ]] && inside='' command=''
        elif [[ $inside ]]; then
            shown+=("$line")
        elif [[ $line == '```console' ]]; then
            inside=yes
        fi
    done <"$1"
}

@test "the commands in the manual do what it says" {
    for page in "$ROOT/README.md" "$ROOT"/docs/{,labs/}*.md; do
        (run_page "$page") || { echo "in $page"; return 1; }
    done
}

@test "the manual's other commands are make targets that exist" {
    local target
    # shellcheck disable=SC2016
    cat "$ROOT/README.md" "$ROOT"/docs/{,labs/}*.md | sed -n '/^```sh$/,/^```$/p' >blocks
    # These three need the reader's shell, a desktop and a cluster; `make test-slurm` runs the last.
    run -1 grep -Ev '^(```|make |export |xdg-open |examples/slurm/submit.sh )' blocks
    make -s -C "$ROOT" help >targets
    while read -r _ target _; do
        grep -q "^$target " targets || { echo "no target $target"; return 1; }
    done < <(grep '^make ' blocks)
}

@test "the man page's examples run" {
    local command count=0
    cp "$ROOT/docs/examples/designs/to_fp8.sv" converter.sv
    while read -r command; do
        [[ $command == *converter.sv* ]] && command+=' # exit 1' # that design has a fault
        run_command "$command"
        count=$((count + 1))
    done < <(sed -n '/^.SH EXAMPLES/,$ { s/\\//g; /^cvtsim/p }' "$ROOT/docs/cvtsim.1")
    ((count > 0))
}

@test "a page that shows other output, or another status, fails" {
    # shellcheck disable=SC2016
    page() { printf '```console\n$ %s\n%s\n```\n' "$1" "$2" >"$BATS_TEST_TMPDIR/page.md" && run_page "$BATS_TEST_TMPDIR/page.md"; }
    run -0 page 'cvtsim eval f32_to_e4m3 x=1' '3F800000 38 00'
    run -1 page 'cvtsim eval f32_to_e4m3 x=1' '3F800000 39 00'
    run -1 page 'cvtsim eval f32_to_e4m3 x=1 # exit 2' ''
}

@test "the manual's links lead somewhere" {
    while IFS=: read -r page link; do
        [[ -e $(dirname "$page")/${link:2} ]] || { echo "$page: ${link:2}"; return 1; }
    done < <(grep -roE --include='*.md' '\]\([^):#?]+[)#]' "$ROOT/README.md" "$ROOT/docs" | sed 's/.$//')
}
