// Four bytes of cvt_ascend's register: two bf16 elements, or one byte of two fp4 elements.
//
// No data crosses from one pair to another, so the unit is 64 copies of this module.
module cvt_ascend_pair #(
  parameter logic [2:0] CUTS = 3'b000
) (
  input  logic        clk_i,
  input  logic [2:0]  load_i,

  // With the operands:
  input  logic [31:0] src_i  /*verilator public_flat_rd*/,
  input  logic [3:0]  mask_i /*verilator public_flat_rd*/,
  input  logic        widen_i,
  input  logic [1:0]  part_i,
  input  logic [2:0]  round_i,  // a code of cvt_pkg

  // With the result, delayed once for all pairs:
  input  logic        late_widen_i,
  input  logic        late_e2m1_i,
  input  logic [1:0]  late_part_i,
  output logic [31:0] dst_o
);

  // This hint and the two on the ports let Verilator compile the module once, not 64 times.
  /*verilator no_inline_module*/

  localparam logic [6:0] MODES = ~((7'd1 << cvt_pkg::RTO) | (7'd1 << cvt_pkg::SR));

  // The mask bit of the pair's first source byte gates both elements (assumption A8).
  wire       active = widen_i ? mask_i[part_i] : mask_i[0];
  wire [7:0] codes  = src_i[{part_i, 3'b000}+:8];

  // Widening is short, so its byte waits here and is converted after the last register.
  logic       late_active;
  logic [7:0] late_codes;

  cvt_delay #(.WIDTH(1 + 8), .CUTS(CUTS)) u_to_result (
    .clk_i, .load_i, .d_i({active, codes}), .q_o({late_active, late_codes})
  );

  logic [7:0]  narrowed;
  logic [31:0] widened;

  for (genvar i = 0; i < 2; i++) begin : g_element
    logic [7:0]  nibbles;  // {e2m1, e1m2}
    logic [31:0] halves;

    for (genvar f = 0; f < 2; f++) begin : g_format
      localparam logic [31:0] FORMAT = f == 0 ? cvt_pkg::E1M2 : cvt_pkg::E2M1;

      logic [4:0] unused_narrow_flags, unused_widen_flags;

      // With neither Inf nor NaN in the format, the core saturates unasked and gives 0 for NaN.
      cvt_narrow #(.SRC(cvt_pkg::BF16), .DST(FORMAT), .MODES(MODES), .CUTS(CUTS)) u_narrow (
        .clk_i, .load_i, .x_i(src_i[16*i+:16]), .round_i, .random_i(1'b0), .down_i(1'b0),
        .saturate_overflow_i(1'b0), .saturate_inf_i(1'b0),
        .y_o(nibbles[4*f+:4]), .flags_o(unused_narrow_flags)
      );

      cvt_widen #(.SRC(FORMAT), .DST(cvt_pkg::BF16)) u_widen (
        .clk_i, .load_i, .x_i(late_codes[4*i+:4]), .saturate_inf_i(1'b0),
        .y_o(halves[16*f+:16]), .flags_o(unused_widen_flags)
      );
    end

    assign narrowed[4*i+:4]  = late_e2m1_i ? nibbles[7:4] : nibbles[3:0];
    assign widened[16*i+:16] = late_e2m1_i ? halves[31:16] : halves[15:0];
  end

  assign dst_o = !late_active ? 32'd0
               : late_widen_i ? widened
               :                {24'd0, narrowed} << {late_part_i, 3'b000};

endmodule
