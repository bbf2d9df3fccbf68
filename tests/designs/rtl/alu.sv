// CDNA3's eight conversions under opcodes of its own. It takes the other reading of two
// assumptions: NaN widens as in HIP's host code (A4), and Inf never saturates (A5).
module alu (
    input  logic [ 3:0] opcode,  // widen, second form (sr, or pk when widening), unused, bf8
    input  logic [31:0] a, b, c,
    input  logic [ 3:0] op_sel,
    input  logic [ 1:0] abs, neg,
    input  logic        fp16_ovfl,
    output logic [63:0] result
);
  logic widen, second, bf8, unused;
  assign {widen, second, bf8} = {opcode[3:2], opcode[0]};
  assign unused = ^{opcode[1], op_sel[1:0]};

  logic [ 7:0] code0, code1;
  logic [31:0] wide0, wide1;
  logic [15:0] picked;
  assign picked = 16'(a >> {op_sel[3], op_sel[2] && !second, 3'd0});

  alu_narrow narrow0 (.x({(a[31] && !abs[0]) ^ neg[0], a[30:0]}), .seed(b[31:11]), .sr(second),
                      .bf8, .fp16_ovfl, .y(code0));
  alu_narrow narrow1 (.x({(b[31] && !abs[1]) ^ neg[1], b[30:0]}), .seed(21'd0), .sr(1'b0),
                      .bf8, .fp16_ovfl, .y(code1));
  alu_widen widen0 (.x(picked[7:0]), .bf8, .y(wide0));
  alu_widen widen1 (.x(picked[15:8]), .bf8, .y(wide1));

  always_comb begin
    result = {32'd0, c};
    if (widen) result = {wide1, wide0};
    else if (second) result[8*op_sel[3:2]+:8] = code0;
    else result[16*op_sel[3]+:16] = {code1, code0};
  end
endmodule
