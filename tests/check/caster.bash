# For the tests on the manual's unit of many modes.
load ../designs/designs

EXAMPLES=$ROOT/docs/examples/designs

# caster [OLD NEW]...: copies the unit and its option file here, with these changes.
caster() {
    local text
    cp "$EXAMPLES/caster.ini" .
    text=$(<"$EXAMPLES/caster.sv")
    while (($#)); do
        [[ $text == *"$1"* ]] || { echo "caster.sv no longer holds: $1"; return 1; }
        text=${text/"$1"/"$2"}
        shift 2
    done
    printf '%s\n' "$text" >caster.sv
}
