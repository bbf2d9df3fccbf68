# The generated suites and the published vectors.
load ../common

@test "the published suite is not stale" {
    cvtsim gen --publish fresh
    diff -r fresh "$ROOT/vectors"
}

@test "the manifest lists every file, and its commands give those files" {
    cd "$ROOT/vectors"
    jq -r '.files[], .probes[] | "\(.sha256)  \(.file)"' manifest.json | sha256sum --check --quiet
    diff <(jq -r '.files[].file' manifest.json | sort) <(printf '%s\n' ./*/* | cut -c3- | sort)
    cd "$BATS_TEST_TMPDIR"
    mkdir cdna3 cdna4 ascend blocks
    while IFS=$'\t' read -r file count command; do
        $command
        cmp "$file" "$ROOT/vectors/$file"
        (($(grep -vc '^//' "$file") == count))
    done < <(jq -r '.files[] | [.file, .count, .command] | @tsv' "$ROOT/vectors/manifest.json" | some_lines)
}

@test "the suite is under 10 MB compressed" {
    (($(tar -cz -C "$ROOT" vectors | wc -c) < 10000000))
}

@test "there is a probe for each assumption, with the result that the model assumes" {
    for id in A{1..15} B{1..6}; do
        grep -q "^# $id\." "$ROOT/vectors/probes.txt"
        compgen -G "$ROOT/vectors/*/*[.-]${id}[.-]*txt"
    done
    grep -q ': 3F880000 80000000 00000000 0 0 0 0 00000041$' "$ROOT/vectors/probes.txt"
    run -0 cvtsim ver cdna3.v_cvt_sr_fp8_f32 --prefix cdna3.v_cvt_sr_fp8_f32: "$ROOT/vectors/probes.txt"
    says "3 vectors checked"
}

@test "a design with the other reading of an assumption passes the settled vectors only" {
    plant cvt_cdna3.sv 'src1_i[31-:RANDOM_BITS]' 'src1_i[0+:RANDOM_BITS]'
    plant cvt_cdna3.sv '.saturate_inf_i(ovfl_i)' ".saturate_inf_i(1'b0)"
    settled=()
    for file in "$ROOT"/vectors/cdna3/*.txt; do
        [[ $file == *.A[1-8]*.txt ]] || settled+=(--vectors "$file")
    done
    run -0 cvtsim sim cdna3 --config rtl/cdna3.ini "${settled[@]}"
    run -1 cvtsim sim cdna3 --config rtl/cdna3.ini --vectors "$ROOT/vectors/cdna3" --json report.json
    report '[.causes[].cause] | unique == ["A1", "A5"]'
}

@test "the corners hold both sides of every edge of the truth table" {
    for table in "$ROOT"/tests/oracles/mldtypes_f32_e[45]*.runs; do
        op=$(basename "$table" _rne.runs)
        cvtsim gen "f32_to_${op##*_}" --bare | cut -d' ' -f1 | sort -u >corners
        awk '{ print toupper($1); print toupper($2) }' "$table" | sort -u >edges
        [[ -z $(comm -13 corners edges) ]]
    done
}

@test "the corners hold the seeds at and just below a stochastic threshold" {
    # 1.0625 is halfway from 1 (40) to 1.125 (41), so 2^19 is the least of the 20 bits to go up.
    cvtsim gen f32_to_e4m3fnuz --round sr >vectors
    grep -q '^3F880000 80000... 41 ' vectors
    grep -q '^3F880000 7FFFF... 40 ' vectors
}

@test "every corner visits every lane" {
    cvtsim gen cdna3.v_cvt_pk_fp8_f32 --bare >pairs
    cvtsim gen f32_to_e4m3fnuz --bare | cut -d' ' -f1 | sort -u >corners
    for lane in 1 2; do
        [[ -z $(awk -v lane=$lane '$5 == 0 && $6 == 0 { print $lane }' pairs | sort -u | comm -13 - corners) ]]
    done
    cvtsim gen ascend.bf16_to_e2m1 --bare --set round=0 >registers
    cvtsim gen bf16_to_e2m1 --bare | cut -d' ' -f1 | sort -u >corners
    for column in 1-4 257-260 509-512; do
        [[ -z $(cut -c$column registers | sort -u | comm -13 - corners) ]]
    done
}

@test "random vectors land where the destination has values, and uniform ones do not" {
    inside() { cvtsim gen f32_to_e4m3fnuz --suite "$1" --count 10000 --bare | grep -cvE ' (00|80) ..$'; }
    (($(inside random) > 6500))
    (($(inside uniform) < 1000))
}

@test "a seed gives the same vectors every time, and another seed others" {
    for op in f64_to_e4m3 cdna3 ascend; do
        cmp <(cvtsim gen $op --count 3000 --seed 7) <(cvtsim gen $op --count 3000 --seed 7 --jobs 1)
        run ! cmp <(cvtsim gen $op --count 3000 --seed 7) <(cvtsim gen $op --count 3000 --seed 8)
    done
}

@test "an exhaustive suite has every value once, within --range" {
    diff <(cvtsim gen f16_to_e4m3 --suite exhaustive --bare | cut -d' ' -f1) <(printf '%04X\n' {0..65535})
    diff <(cvtsim gen f16_to_e4m3 --suite exhaustive --bare --range x=1:2 --range x=0x10:0x11 | cut -d' ' -f1) \
        <(printf '%04X\n' 16 17 {15360..16384})
}

@test "a register's sweep has every value in every lane, unlike its neighbour" {
    cvtsim gen ascend.bf16_to_e2m1 --suite exhaustive --set part=1 --set round=2 --count 65536 --bare \
        --operands-only >registers
    for column in 1-4 253-256 509-512; do
        (($(cut -c$column registers | sort -u | wc -l) == 65536))
    done
    run ! grep -qE '^(....)*(....)\2(....)* ' <(head -n 300 registers | cut -c1-513)
}
