#!/usr/bin/env bats
# hif8, and Ascend's casts of it, against everything in hif8/.
load ../common

DATA=$BATS_TEST_DIRNAME/hif8

# first_element OP DIGITS CONTROLS...: what the op makes of each line's code.
first_element() {
    awk -v controls="${*:3}" '{ print $1, 1, 0, controls }' | cvtsim eval "ascend.$1" |
        awk -v digits="$2" '{ print tolower(substr($NF, length($NF) - digits + 1)) }'
}

@test "en_dtypes narrows every f32 and every f16 as the model does" {
    for source in f32 f16; do
        cvtsim table ${source}_to_hif8 --runs | diff - "$DATA/endtypes_${source}_hif8_rna.runs"
        awk '{ print $1, $3; print $2, $3 }' "$DATA/endtypes_${source}_hif8_rna.runs" >ends
        first_element ${source}_to_hif8 2 0 0 <ends >seen
        cut -d' ' -f2 ends | diff seen -
    done
}

@test "en_dtypes widens every number as the model does" {
    grep -v '^80 ' "$DATA/endtypes_hif8_decode.txt" >numbers
    run -0 cvtsim ver hif8_to_f32 <(cut -d' ' -f1,2 numbers)
    says "255 vectors checked"
    paste -d' ' <(cut -d' ' -f1 numbers) <(first_element hif8_to_f32 8 <numbers) \
        <(first_element hif8_to_f16 4 <numbers) | diff - numbers
}

@test "op-plugin agrees under all four settings, but for not saturating last" {
    file=$DATA/opplugin_f32_hif8.txt
    for hybrid in 0 1; do
        for sat in 0 1; do
            first_element f32_to_hif8 2 $sat $hybrid <"$file" >"ours$hybrid$sat"
        done
    done
    paste -d' ' <(cut -d' ' -f1 "$file") ours00 ours01 ours10 ours11 >ours
    sed -E '/^[4c]7[01]/s/f$/e/' "$file" | diff - ours
    (($(diff "$file" ours | grep -c '^>') == 4))
}
