# The translation of the model's LLVM IR, checked against the compiled C.
load ../common

setup_file() {
    export MODEL=$BUILD/share/cvtsim/model
}

@test "the translated element agrees with the compiled one on whole sweeps" {
    run -0 cvtsim sweep f32_to_e4m3fnuz --config "$MODEL/element.ini" --json report.json
    report '.checked == 4294967296 and .design.engine == "netlist"'
    run -0 cvtsim sweep f16_to_e5m2 --round sr --sr-bits low --flush after --nan payload --scale -2 --config "$MODEL/element.ini"
    run -0 cvtsim sweep e4m3fnuz_to_f64 --config "$MODEL/element.ini"
}

@test "the translated CDNA3 unit agrees with the compiled one" {
    run -0 cvtsim sweep cdna3 --config "$MODEL/cdna3.ini" --range src0=0x3BF00000:0x3C0FFFFF --json report.json
    report '.design.engine == "netlist"'
}

@test "the translated Ascend and CDNA4 units agree with the compiled ones" {
    only_if_long
    run -0 cvtsim sim ascend --config "$MODEL/ascend.ini"
    run -0 cvtsim sim cdna4 --config "$MODEL/cdna4.ini"
}

translate() {
    printf '%s\n' "$1" >model.ll
    "$BUILD/tools/translate" model.ll
}

@test "the translator refuses what it does not know" {
    run -0 translate 'define i32 @cvt_model_f(i32 %a) { %b = add i32 %a, 1  ret i32 %b }'
    says "a + 32'h1"
    run -1 translate 'define i32 @cvt_model_f(i32 %a) { %b = udiv i32 7, %a  ret i32 %b }'
    says "udiv"
    run -1 translate 'declare i32 @rand()  define i32 @cvt_model_f() { %b = call i32 @rand()  ret i32 %b }'
    says "this call"
    run -1 translate 'define void @cvt_model_f() { start: br label %again  again: br label %again }'
    says "a loop"
}

@test "funnel shifts are right for every amount, also for none and for more than the width" {
    local way
    for way in l r; do
        translate "declare i5 @llvm.fsh$way.i5(i5, i5, i5)
            define i5 @cvt_model_$way(i5 %a, i5 %b, i5 %c) {
                %y = call i5 @llvm.fsh$way.i5(i5 %a, i5 %b, i5 %c)  ret i5 %y }"
    done >shifts.v
    cat >bench.v <<'END'
module bench;
  reg  [4:0] a, b, c;
  wire [4:0] left, right;
  wire [9:0] up = {a, b} << c % 5, down = {a, b} >> c % 5;
  cvt_model_l l (a, b, c, left);
  cvt_model_r r (a, b, c, right);
  integer i, agreeing = 0;
  initial begin
    for (i = 0; i < 1 << 15; i = i + 1) begin
      {a, b, c} = i;
      #1 agreeing = agreeing + ({left, right} === {up[9:5], down[4:0]});
    end
    $display("%0d agree", agreeing);
  end
endmodule
END
    iverilog -o bench bench.v shifts.v
    run -0 vvp bench
    says "32768 agree"
}
