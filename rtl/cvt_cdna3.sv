// The FP8 conversion instructions that AMD documents for CDNA3, for one thread of a wave.
//
//   op_i  0 pk_fp8_f32   2 sr_fp8_f32   4 f32_fp8   6 pk_f32_fp8
//         1 pk_bf8_f32   3 sr_bf8_f32   5 f32_bf8   7 pk_f32_bf8
//
// A1 and A5 mark assumed behaviour; the manual lists each assumption.
module cvt_cdna3 #(
  parameter integer DEPTH = 2
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  input  logic [2:0]  op_i,
  input  logic [31:0] src0_i,
  input  logic [31:0] src1_i,
  input  logic [31:0] old_i,
  input  logic [1:0]  sel_i,
  input  logic [1:0]  abs_i,
  input  logic [1:0]  neg_i,
  input  logic        ovfl_i,
  output logic        out_valid_o,
  input  logic        out_ready_i,
  output logic [63:0] dst_o
);

  localparam logic [2:0] CUTS = cvt_pkg::cuts(DEPTH);

  // op_i is {form, format}.
  localparam logic [1:0] NARROW_PK = 2'd0;
  localparam logic [1:0] NARROW_SR = 2'd1;
  localparam logic [1:0] WIDEN     = 2'd2;
  localparam logic [1:0] WIDEN_PK  = 2'd3;

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // ---- Select the operands ----

  wire [1:0] form  = op_i[2:1];
  wire [2:0] round = form == NARROW_SR ? cvt_pkg::SR : cvt_pkg::RNE;

  // The lowest byte that the op reads or writes: sel_i counts halves in the packed forms.
  wire [1:0] place = form == NARROW_PK || form == WIDEN_PK ? {sel_i[0], 1'b0} : sel_i;

  wire [15:0] half  = place[1] ? src0_i[31:16] : src0_i[15:0];
  wire [15:0] codes = {half[15:8], place[0] ? half[15:8] : half[7:0]};

  // Widening is short, so its bytes wait here and are converted after the last register.
  logic        late_bf8;
  logic [1:0]  late_form, late_place;
  logic [15:0] late_codes;
  logic [31:0] late_old;

  cvt_delay #(.WIDTH(2 + 1 + 2 + 16 + 32), .CUTS(CUTS)) u_to_result (
    .clk_i, .load_i(load),
    .d_i({form,      op_i[0],  place,      codes,      old_i}),
    .q_o({late_form, late_bf8, late_place, late_codes, late_old})
  );

  // ---- Convert two elements, in both formats ----

  logic [15:0] narrowed;
  logic [63:0] widened;

  for (genvar i = 0; i < 2; i++) begin : g_element
    wire [31:0] src      = i == 0 ? src0_i : src1_i;
    wire [31:0] modified = {(src[31] && !abs_i[i]) ^ neg_i[i], src[30:0]};

    logic [15:0] bytes;  // {bf8, fp8}
    logic [63:0] words;

    for (genvar f = 0; f < 2; f++) begin : g_format
      localparam logic [31:0] FORMAT = f == 0 ? cvt_pkg::E4M3FNUZ : cvt_pkg::E5M2FNUZ;

      // Only src0 is ever rounded stochastically, by the high bits of src1 (A1).
      localparam logic [6:0] MODES       = (7'd1 << cvt_pkg::RNE) | (7'(i == 0) << cvt_pkg::SR);
      localparam integer     RANDOM_BITS = i == 0 ? 23 - cvt_pkg::man_bits(FORMAT) : 1;

      logic [4:0] unused_narrow_flags, unused_widen_flags;

      cvt_narrow #(
        .SRC(cvt_pkg::F32), .DST(FORMAT), .MODES(MODES), .RANDOM_BITS(RANDOM_BITS), .CUTS(CUTS)
      ) u_narrow (
        .clk_i, .load_i(load), .x_i(modified), .round_i(round), .random_i(src1_i[31-:RANDOM_BITS]),
        .down_i(1'b0), .saturate_overflow_i(ovfl_i), .saturate_inf_i(ovfl_i),  // A5
        .y_o(bytes[8*f+:8]), .flags_o(unused_narrow_flags)
      );

      cvt_widen #(.SRC(FORMAT), .DST(cvt_pkg::F32)) u_widen (
        .clk_i, .load_i(load), .x_i(late_codes[8*i+:8]), .saturate_inf_i(1'b0),
        .y_o(words[32*f+:32]), .flags_o(unused_widen_flags)
      );
    end

    assign narrowed[8*i+:8]  = late_bf8 ? bytes[15:8] : bytes[7:0];
    assign widened[32*i+:32] = late_bf8 ? words[63:32] : words[31:0];
  end

  // ---- Merge the result ----

  wire [15:0] old_half = late_place[1] ? late_old[31:16] : late_old[15:0];
  wire [15:0] new_half = late_form == NARROW_PK ? narrowed
                       : late_place[0]          ? {narrowed[7:0], old_half[7:0]}
                       :                          {old_half[15:8], narrowed[7:0]};
  wire [31:0] merged   = late_place[1] ? {new_half, late_old[15:0]} : {late_old[31:16], new_half};

  assign dst_o[31:0]  = late_form == WIDEN || late_form == WIDEN_PK ? widened[31:0] : merged;
  assign dst_o[63:32] = late_form == WIDEN_PK ? widened[63:32] : 32'd0;

endmodule
