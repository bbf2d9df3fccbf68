// Dequantises an MX block a cycle: each element times the block's scale, a power of two.
//
// The scale can carry a value past either end of DST's range, so a lane is the rounding core. It
// rounds to nearest-even, and overflows to Inf.
module cvt_mx_dequantize #(
  parameter integer      DEPTH      = 2,
  parameter logic [31:0] SRC        = cvt_pkg::E4M3,  // 8 bits at most; i8 for MXINT8
  parameter logic [31:0] DST        = cvt_pkg::F32,   // or BF16 or F16
  parameter integer      BLOCK_SIZE = 32
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  logic                                      in_valid_i,
  output logic                                      in_ready_o,
  input  logic [BLOCK_SIZE*cvt_pkg::width(SRC)-1:0] x_i,      // element 0 lowest, with no gaps
  input  logic [7:0]                                scale_i,  // e8m0; FF makes every result NaN
  output logic                                      out_valid_o,
  input  logic                                      out_ready_i,
  output logic [BLOCK_SIZE*cvt_pkg::width(DST)-1:0] y_o
);

  localparam logic [2:0] CUTS = cvt_pkg::cuts(DEPTH);

  localparam integer SRC_WIDTH = cvt_pkg::width(SRC);
  localparam integer DST_WIDTH = cvt_pkg::width(DST);

  localparam logic [63:0] NAN = cvt_pkg::quiet_nan(DST);

  cvt_block_check #(.WIDE(DST), .ELEMENT(SRC), .BLOCK_SIZE(BLOCK_SIZE)) u_block_check ();

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  logic poisoned;

  cvt_delay #(.CUTS(CUTS), .WIDTH(1)) u_poison_to_output (
    .clk_i, .load_i(load), .d_i(scale_i == 8'hFF), .q_o(poisoned)
  );

  // ---- A lane for each element: x * 2^(scale - 127), which is x * 2^(128 - ~scale) ----

  localparam integer SCALE = 128 - cvt_pkg::fraction_bits(SRC);

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_lane
    logic [DST_WIDTH-1:0] rounded;
    logic [4:0]           unused_flags;

    cvt_narrow #(
      .SRC(SRC), .DST(DST), .SCALE(SCALE), .MAX_DOWN(255), .MODES(7'd1 << cvt_pkg::RNE),
      .CUTS(CUTS)
    ) u_core (
      .clk_i, .load_i(load), .x_i(x_i[SRC_WIDTH*i+:SRC_WIDTH]), .down_i(~scale_i),
      .round_i(cvt_pkg::RNE), .random_i(1'b0), .saturate_overflow_i(1'b0), .saturate_inf_i(1'b0),
      .y_o(rounded), .flags_o(unused_flags)
    );

    assign y_o[DST_WIDTH*i+:DST_WIDTH] = poisoned ? NAN[DST_WIDTH-1:0] : rounded;
  end

endmodule
