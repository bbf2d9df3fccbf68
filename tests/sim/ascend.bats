# Ascend's casts to and from bytes, hif8, and mixed files from before the unit had its last operands.
load ../common

@test "the other reading of each assumption is named, and any other wrong result is not" {
    while read -r cause op line; do
        run -1 cvtsim ver "ascend.$op" <(echo "$line") --json report.json
        report "[.causes[].cause] == [\"$cause\"]"
    done <<'END'
A7 f16_to_hif8 0200 3 0 0 0 00
A8 e4m3_to_f32 3838 1 1 3F800000
A9 f32_to_e4m3 43E80000 F 0 0 0 7F
overflow f32_to_e4m3 43E80000 F 0 1 0 7F
A10 f32_to_e4m3 FF800000 F 0 0 0 FF
A10 hif8_to_f16 80 3 0 7E00
A11 bf16_to_e8m0 7F80 3 0 FE
A12 e8m0_to_bf16 00 3 0 0040
A13 f32_to_hif8 47203FFF F 0 0 1 6E
overflow f32_to_hif8 47203FFF F 0 0 0 6E
A14 f16_to_hif8 0005 3 0 0 1 01
A15 f32_to_hif8 41800000 F 0 0 1 40
value f32_to_hif8 41800000 F 0 0 1 42
END
}

@test "explain gives hybrid rounding's own reason, and hif8's mantissa at that exponent" {
    run -0 cvtsim explain ascend.f32_to_hif8 src=16 hybrid=1
    says "at the exponent 4, hif8 keeps 2 mantissa bits"
    says "add one, since the fraction's top 14 bits reach the input's lowest 14"
    says "hif8 41 = 20"
    says "assumption A15"
    run -0 cvtsim explain f32_to_hif8 x=15.5
    says "between 2F = 15 and 40 = 16"
    says "a tie goes away from zero"
}

@test "a range of hif8 numbers is the codes that lie in it" {
    cvtsim gen hif8_to_f32 --suite exhaustive --range x=-0.00003:0.00005 --bare | cut -d' ' -f1 >codes
    [[ $(xargs <codes) == "00 01 02 03 04 05 06 07 7E 7F 81 82 83 84 85 86 87" ]]
}

@test "hif8's truth table has a run for each code, and its corners hold both ends of every run" {
    (($(cvtsim table hif8_to_f32 --runs | wc -l) == 256))
    [[ $(cvtsim table hif8_to_e2m1 --runs | grep -c ' 07$') -gt 1 ]]
    cvtsim gen f32_to_hif8 --bare | cut -d' ' -f1 | sort -u >corners
    awk '{ print toupper($1); print toupper($2) }' "$ROOT/tests/oracles/hif8/endtypes_f32_hif8_rna.runs" |
        sort -u | comm -13 corners - >missing
    [[ ! -s missing ]]
}

@test "a wrong mode into hif8 is diagnosed, and so is hif8 in place of another format" {
    cvtsim gen f16_to_hif8 --round rne --bare >vectors.txt
    run -1 cvtsim ver f16_to_hif8 vectors.txt --json report.json
    report 'any(.causes[]; .cause == "tie") and .matching_options == "--round rne"'
    run -1 cvtsim ver f16_to_e4m3 vectors.txt
    says "f16_to_hif8"
}

# Mixed fp4 vectors as `op src mask part round dst`, and the same vectors as they are written now.
earlier_vectors() {
    cvtsim gen ascend --count $((14 * $1)) --bare | grep '^[0-3] ' >now.txt
    cut -d' ' -f1-5,9 now.txt >earlier.txt
}

# The fields of each line as little-endian records.
as_records() {
    perl -ane 'print scalar reverse pack "H*", length($_) % 2 ? "0$_" : $_ for @F'
}

@test "mixed files without sat, keepnan and hybrid open in every format" {
    earlier_vectors 5
    { echo "// cvtsim 1 ascend count=20" && tr ' ' _ <earlier.txt; } >earlier.memh
    { echo "op,src,mask,part,round,dst" && tr ' ' , <earlier.txt; } >earlier.csv
    as_records <earlier.txt >earlier.bin
    for file in earlier.{txt,memh,csv,bin}; do
        run -0 cvtsim ver ascend "$file"
        says "20 vectors checked"
    done
    cut -d' ' -f1-5 earlier.txt >operands.txt
    cvtsim eval ascend <operands.txt | cmp - now.txt
    cut -d' ' -f6 earlier.txt >results.txt
    as_records <operands.txt >operands.bin
    as_records <results.txt >results.bin
    for ending in txt bin; do
        run -0 cvtsim ver ascend results.$ending --vectors operands.$ending
        says "20 vectors checked"
    done
}

@test "a binary file whose length suits both kinds of record is told by its contents" {
    earlier_vectors 138
    head -n 550 earlier.txt | as_records >earlier.bin
    head -n 547 now.txt | as_records >now.bin
    (($(wc -c <earlier.bin) == $(wc -c <now.bin)))
    run -0 cvtsim ver ascend earlier.bin
    says "550 vectors checked"
    run -0 cvtsim ver ascend now.bin
    says "547 vectors checked"
    run -0 cvtsim ver ascend --format bin <(cat earlier.bin)
    says "550 vectors checked"
}

@test "such a file cannot hold an op that needs them" {
    run -2 cvtsim ver ascend <(echo "4 0 0 0 0 0")
    says "ascend.f32_to_e4m3 needs sat"
}
