#!/usr/bin/env bats
# Vector files: round trips, files as users save them, and bad ones.
load ../common

# reads COUNT FORMAT: a file that printf makes holds that many f32_to_e4m3 vectors, all right.
reads() {
    # shellcheck disable=SC2059
    printf -- "$2" >file.txt
    run -0 cvtsim ver f32_to_e4m3 file.txt "${@:3}" --json report.json
    report ".checked == $1"
}

# refuses TEXT FORMAT [OP]
refuses() {
    # shellcheck disable=SC2059
    printf -- "$2" >file.txt
    run -2 cvtsim ver "${3:-f32_to_e4m3}" file.txt "${@:4}"
    says "$1"
}

OPS=(f32_to_e4m3 f64_to_e2m1 e3m2_to_f64 "f16_to_e5m2 --round sr" f32x4_to_e4m3fnuzx4 bf16x2_to_e2m1x2
    e4m3_to_i4 u64_to_e5m2 classify_f16 cdna3.v_cvt_sr_bf8_f32 cdna3.v_cvt_pk_f32_fp8 cdna3
    ascend.bf16_to_e1m2 ascend)

@test "every kind of op makes the round trip through every format" {
    local op format seed=0
    for op in "${OPS[@]}"; do
        read -ra op <<<"$op"
        for format in txt memh csv bin; do
            seed=$((seed + 1))
            cvtsim gen "${op[@]}" --count 701 --seed "$seed" -o "all.$format"
            run -0 cvtsim ver "${op[@]}" "all.$format"
            says "PASS: 701 vectors"
        done
    done
}

@test "the short cut and the full parser read the same, and both find one wrong digit" {
    local op file
    for op in "${OPS[@]}"; do
        read -ra op <<<"$op"
        cvtsim gen "${op[@]}" --count 700 --bare | awk 'NR == 555 {
            last = substr($NF, length($NF)); sub(/.$/, last == "0" ? "1" : "0") } 1' >regular.txt
        awk '{ print $0, "#", NR }' regular.txt >irregular.txt
        for file in regular.txt irregular.txt; do
            run -1 cvtsim ver "${op[@]}" "$file" --json report.json
            report ".checked == 700 and .mismatches == 1 and .causes[0].example.line == \"$file:555\""
        done
    done
}

@test "the short cut takes no character for a digit that is not one" {
    local code
    cvtsim gen f32_to_e4m3 --count 40 --bare >good.txt
    for code in 01 10 19 2F 3A 40 47 60 67 7F B0 C1 E6 FF; do
        LC_ALL=C sed "30s/^\(...\)./\1\x$code/" good.txt >bad.txt
        run -2 cvtsim ver f32_to_e4m3 bad.txt
        says "bad.txt:30: "
    done
    sed '30s/..$/20/' good.txt >bad.txt
    run -2 cvtsim ver f32_to_e4m3 bad.txt
    says "bad.txt:30: '20' is out of range: flags has 5 bits"
}

@test "files as users save them" {
    reads 2 '\xEF\xBB\xBF3F800000 38 00\r\n40000000 40 00\r\n'
    reads 2 '3f800000\t38\r40000000\t40\r'
    reads 2 '0x3F80_0000, 0X38\n\n# note\n0x40000000;0x40; // note'
    reads 2 "32'h3f800000 8'h38\n0 0\n"
    reads 2 'sep=;\n"Input";"Output"\n"3F800000";"38"\n;\n"40000000";"40"\n'
    reads 2 'flags,Y,x\n00,38,3F800000\n00,40,40000000\n'
    reads 2 '3F800000_38_00\n400000004000\n'
    printf 'x\ty\r\n3F800000\t38\r\n' | iconv -t UTF-16 >wide.txt
    run -0 cvtsim ver f32_to_e4m3 wide.txt
}

@test "flags that a file lacks are named as unchecked" {
    reads 1 '3F800001 38\n'
    report '.unchecked_flags | length == 4'
    run -1 cvtsim ver f32_to_e4m3 <<<'3F800001 38 00'
    says "flags: 1 of the ordinary inputs that fail to raise inexact"
}

@test "--prefix picks lines out of a log" {
    reads 2 'start\n# 10 ns OUT: 3F800000 38\nIN: 1\n# 200 ns OUT: 40000000 40\n' --prefix OUT:
    refuses "count=2, but there is 1" '# // cvtsim 1 f32_to_e4m3 count=2\nOUT: 0 0\n' f32_to_e4m3 --prefix OUT:
    reads 1 'IN // cvtsim 1 f32_to_e4m3 count=9\nOUT: 0 0\n' --prefix OUT:
    refuses "on lines with that --prefix" '3F800000 38\n' f32_to_e4m3 --prefix OUT:
}

@test "an x or z digit is a mismatch in a result, and an error in an operand" {
    printf '00000000 00 00\n00000000 xx 00\n00000000 Z0 00\n00000000 0x 00\n00000000 00 0X\n' >file.txt
    run -1 cvtsim ver f32_to_e4m3 file.txt --json report.json
    report '[.causes[] | [.cause, .count]] == [["unknown", 4]] and .matching_options == null'
    run -2 cvtsim ver f32_to_e4m3 file.txt --waive unknown
    refuses "file.txt:1: the operand x" '3F8x0000 38\n'
    refuses "may start with 0x or hold an unknown digit" '0x00\n' e4m3_to_f16 --vectors <(echo 0)
}

@test "malformed files" {
    refuses "file.txt: there are no vectors in it" ''
    refuses "there are no vectors in it" 'x,y\n# nothing\n'
    refuses "file.txt:2: found 2 fields, expected 3" '0 0 0\n0 0\n'
    refuses "file.txt:1: found 4 fields" '0 0 0 0\n'
    refuses "file.txt:1: there is an empty field after field 1" '0,,0\n'
    refuses "files hold bits, not decimal numbers" '1.5 3C\n'
    refuses "a spreadsheet takes hex" '1.00E+05,3C\n'
    refuses "file.txt:1: '13F800000' is out of range: x has 32 bits" '13F800000 38\n'
    refuses "column 1 is named 'y', where x belongs" 'y,flags\n00,00\n'
    refuses "start a title with #" 'My results\nx,y,flags\n0,0,0\n'
    refuses "needs --format bin" '\x01\x00\x02\n'
    refuses "op has 3 bits" '8 0 0 0 0 0 0 0 0\n' cdna3
    refuses "file.txt:1: sel is out of range" '0 0 0 0 2 0 0 0 0\n' cdna3
    refuses "round is out of range" '0 0 0 5 0\n' ascend.bf16_to_e2m1
    run -2 cvtsim ver f32_to_e4m3 absent.txt
    run -2 cvtsim ver f32_to_e4m3 .
}

@test "a first line that is damaged is not taken for a row of names" {
    refuses "file.txt:1: " 'FF8G0000 FF\n00000000 00\n'
    refuses "file.txt:1: " 'FFGG0000 FG\n00000000 00\n'
}

@test "a file with a header does not pass when it is cut anywhere" {
    local size
    cvtsim gen f16_to_e4m3 --count 3 -o whole.txt
    for ((size = 0; size < $(wc -c <whole.txt) - 1; size++)); do
        head -c "$size" whole.txt >cut.txt
        run -2 cvtsim ver f16_to_e4m3 cut.txt
    done
}

@test "the header is enforced" {
    refuses "the file is for f32_to_e5m2" '// cvtsim 1 f32_to_e5m2 count=1\n0 0\n'
    refuses "format version 2" '// cvtsim 2 f32_to_e4m3 count=1\n0 0\n'
    refuses "count=1, but there are 2" '// cvtsim 1 f32_to_e4m3 count=1\n0 0\n0 0\n'
    refuses "these results are for --round rtz" '// cvtsim 1 f32_to_e4m3 --round rtz count=1\n0 0\n'
    refuses "never a pass" '// cvtsim 1 f32_to_e4m3 count=0\n'
    { cvtsim gen cdna3.v_cvt_f32_fp8 --count 5; cvtsim gen cdna3 --count 6; } >joined.txt
    run -0 cvtsim ver cdna3 joined.txt
    says "PASS: 11 vectors"
}

@test "results only, against their stimulus" {
    cvtsim gen f32_to_e4m3 --count 5000 --operands-only -o in.txt
    cvtsim gen f32_to_e4m3 --count 5000 --bare | cut -d' ' -f2 >out.txt
    run -0 cvtsim ver f32_to_e4m3 out.txt --vectors in.txt
    run -2 cvtsim ver f32_to_e4m3 --vectors in.txt < <(head -n -1 out.txt)
    says "fewer results"
    run -2 cvtsim ver f32_to_e4m3 --vectors in.txt < <(cat out.txt; echo 00)
    says "more results"
    run -1 cvtsim ver f32_to_e4m3 --vectors in.txt < <(sed 1s/.*/x/ out.txt)
    says "unknown: 1 "
}

@test "a log that repeats its operands must have those of the stimulus, and all of them" {
    local op fields
    for op in f32_to_e4m3:1,2 f32_to_e4m3:1- e4m3_to_f32:1,2 cdna3:1-; do
        IFS=: read -r op fields <<<"$op"
        cvtsim gen "$op" --count 20000 -o in.memh
        cvtsim gen "$op" --count 20000 --bare | cut -d' ' -f"$fields" >out.txt
        run -0 cvtsim ver "$op" out.txt --vectors in.memh
        says "PASS: 20,000 vectors"
        run -2 cvtsim ver "$op" --vectors in.memh < <(head -n -1 out.txt)
        says "standard input ends after 19,999"
        run -2 cvtsim ver "$op" --vectors in.memh < <(awk 'NR == 1 { first = $0 } NR == 19000 { $0 = first } 1' out.txt)
        says "standard input:19000: the operand"
    done
    run -0 cvtsim ver cdna3 in.memh --vectors in.memh
    run -2 cvtsim ver f32_to_e4m3 --vectors <(echo 3F800000 55) <<<'3F800000 38'
    says "Is that the log"
    run -0 cvtsim ver e4m3_to_e5m2 --vectors <(echo 38) <<<$'x y\n38 3C'
    run -0 cvtsim ver f32_to_e4m3 --vectors <(echo 3F800000) <<<$'y flags\n00000038 00'
}

@test "the options in a stimulus's header are not forgotten" {
    cvtsim gen f16_to_e4m3 --round rtz --overflow saturate --operands-only -o in.txt
    cvtsim eval f16_to_e4m3 --round rne --overflow ieee <in.txt | cut -d' ' -f2 >out.txt
    run -2 cvtsim ver f16_to_e4m3 out.txt --vectors in.txt
    says "these vectors are for --round rtz --overflow saturate; give this run --round too"
    run -2 cvtsim ver f16_to_e4m3 out.txt --vectors in.txt --round rne
    says "give this run --overflow too"
    run -2 cvtsim eval f32_to_e4m3 --profile ptx < <(cvtsim gen f32_to_e4m3 --profile ptx --daz --operands-only)
    says "give this run --daz too, or write them with --bare"
    run -1 cvtsim ver f16_to_e4m3 out.txt --vectors in.txt --round rtz --overflow saturate
    run -0 cvtsim ver f16_to_e4m3 out.txt --vectors in.txt --round rne --overflow ieee
}

@test "a row of names hides no result" {
    reads 2 'time,x,y\n10,3F800000,38\n200,40000000,40\n'
    reads 2 'x,Cycle,y,flags\n3F800000,1,38,0\n40000000,2,40,0\n'
    reads 1 'a[31:0] q[7:0] status\n3F800000 38 00\n'
    says "reading 'a[31:0]' as x, 'q[7:0]' as y, 'status' as flags"
    refuses "column 3 is named 'actual', where flags belongs" 'x,expected,actual\n3F800000,38,00\n'
    refuses "column 3 is named 'actual'" 'x,y,actual\n3F800000,38,00\n'
    refuses "column 4 is named 'note', which is no field" 'x,y,flags,note\n0,0,0,zero\n'
    refuses "file.txt:3: #N/A is what a spreadsheet shows" 'x,y\n0,0\n#N/A,0\n'
    refuses "file.txt:1: " 'x=3F800000 y=00\n3F800000 38\n'
    reads 1 'i_data,y,t_flags\n3F800000,38,00\n'
    report '.unchecked_flags == []'
    refuses "is no time or count" 'time x y\nERROR: 3F800000 38\n'
    refuses "file.txt:1: " 'FATAL timeout\n3F800000 38\n'
    refuses "file.txt:1: " 'ERROR: timeout\n3F800000 38\n'
}

@test "results that are all late, or all the same, are not put down to options" {
    cvtsim gen f16_to_e4m3 -o in.txt
    cvtsim gen f16_to_e4m3 --bare | cut -d' ' -f2 >out.txt
    run -1 cvtsim ver f16_to_e4m3 --vectors in.txt < <(echo 00; head -n -1 out.txt)
    says "The results come 1 vector too late"
    run -1 cvtsim ver f16_to_e4m3 --vectors in.txt < <(tail -n +3 out.txt; echo 00; echo 00)
    says "The results come 2 vectors too early"
    run -1 cvtsim ver f16_to_e4m3 --vectors in.txt --json report.json < <(sed s/../00/ out.txt)
    report '.nearest == null and (.likely_mistake | contains(" is 00."))'
}

@test "raw little-endian arrays" {
    printf '\x00\x00\x80\x3F\x00\x00\x00\xC0\x00\x00\x80\x7F' >in.bin
    printf '\x38\xC0\x7F' >out.bin
    run -0 cvtsim ver f32_to_e4m3 out.bin --vectors in.bin
    says "PASS: 3 vectors"
    run -0 cvtsim ver f32_to_e4m3 --vectors in.bin <<<$'38\nC0\n7F'
    printf '\x38\x00\xC0\x00\x7F\x10' >flagged.bin
    run -0 cvtsim ver f32_to_e4m3 flagged.bin --vectors in.bin --json report.json
    report '.unchecked_flags == []'
    printf '\x38\xC0\x7E' >out.bin
    run -1 cvtsim ver f32_to_e4m3 out.bin --vectors in.bin --json report.json
    report '.matching_options == "--inf saturate"'
    head -c 11 in.bin >cut.bin
    run -2 cvtsim ver f32_to_e4m3 out.bin --vectors cut.bin
    says "cut.bin: record 3: the file ends 3 bytes into a record of 4"
    printf '\x02\x1C\x07' >out.bin
    run -2 cvtsim ver f32_to_e2m1 out.bin --vectors in.bin
    says "out.bin: record 2: y is out of range"
}

@test "the search finds the options that made a file, even in a pipe" {
    local options
    for options in "--round rtz" "--round rup --flush after" "--nan 0x7f --zero positive" "--scale -3"; do
        # shellcheck disable=SC2086
        run -1 cvtsim ver f16_to_e4m3 --json report.json < <(cvtsim gen f16_to_e4m3 --suite exhaustive --bare $options)
        report ".matching_options == \"$options\""
    done
}

@test "joined files may each have their row of names" {
    printf '\xEF\xBB\xBFx,y\n3C00,3C\n\xEF\xBB\xBFx,y\n4000,40\n' >joined.csv
    run -0 cvtsim ver f16_to_e5m2 joined.csv
    says "2 vectors"
}
