// Dequantises an NVFP4 block a cycle, with a tensor scale of 1: each e2m1 times the e4m3 scale.
//
// An e2m1 is 1 or 1.5 times a power of two. So the block works out 1.5 times its scale once, and a
// lane only picks one of the two multiples and adds to its exponent. A product has at most six
// significant bits and lies from 2^-10 to 2688, so it is exact and normal in every DST.
//
// A name that ends in _m or _p is an earlier signal as it arrives at the multiples or the products.
module cvt_nvfp4_dequantize #(
  parameter integer      DEPTH         = 2,
  parameter logic [31:0] DST           = cvt_pkg::F32,  // or BF16 or F16
  parameter integer      BLOCK_SIZE    = 16,
  // The rest are cvt_element's.
  parameter integer      SATURATE_INF  = 0,
  parameter integer      NAN_RULE      = 0,
  parameter logic [63:0] NAN_CODE      = 64'd0,
  parameter integer      DAZ           = 0,             // for the elements, not the scale
  parameter integer      POSITIVE_ZERO = 0
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  logic                                      in_valid_i,
  output logic                                      in_ready_o,
  input  logic [BLOCK_SIZE*4-1:0]                   x_i,      // element 0 lowest
  input  logic [7:0]                                scale_i,  // e4m3; a NaN makes every result NaN
  output logic                                      out_valid_o,
  input  logic                                      out_ready_i,
  output logic [BLOCK_SIZE*cvt_pkg::width(DST)-1:0] y_o
);

  localparam logic [31:0] SRC = cvt_pkg::E2M1;

  localparam integer WIDTH = cvt_pkg::width(DST);
  localparam integer EXP   = cvt_pkg::exp_bits(DST);
  localparam integer MAN   = cvt_pkg::man_bits(DST);

  cvt_block_check #(.WIDE(DST), .ELEMENT(SRC), .BLOCK_SIZE(BLOCK_SIZE)) u_block_check ();
  cvt_option_check #(.NAN_RULE(NAN_RULE)) u_option_check ();

  // ---- The handshake, and where its three registers sit ----

  localparam logic [2:0] CUTS            = cvt_pkg::cuts(DEPTH);
  localparam logic [2:0] AFTER_WIDEN     = CUTS & 3'b001;
  localparam logic [2:0] AFTER_MULTIPLES = CUTS & 3'b010;
  localparam logic [2:0] AT_OUTPUT       = CUTS & 3'b100;

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // ---- The scale in DST, where it is normal ----

  logic [WIDTH-1:0] scale, scale_m;
  logic [4:0]       unused_flags;
  logic             poisoned, poisoned_m, unused_inf;

  cvt_classify #(.FORMAT(cvt_pkg::E4M3)) u_class (
    .code_i(scale_i), .inf_o(unused_inf), .nan_o(poisoned)
  );

  cvt_widen #(.SRC(cvt_pkg::E4M3), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE)) u_widen (
    .clk_i, .load_i(load), .x_i(scale_i), .saturate_inf_i(SATURATE_INF != 0),
    .y_o(scale), .flags_o(unused_flags)
  );

  cvt_delay #(.CUTS(AFTER_WIDEN), .WIDTH(WIDTH + 1)) u_widen_to_multiples (
    .clk_i, .load_i(load), .d_i({scale, poisoned}), .q_o({scale_m, poisoned_m})
  );

  // ---- 1.5 times the scale, as an exponent and five mantissa bits ----

  wire [3:0]     significand  = {1'b1, scale_m[MAN-1-:3]};
  wire [5:0]     triple       = {1'b0, significand, 1'b0} + {2'b00, significand};
  wire [EXP-1:0] triple_field = scale_m[MAN+:EXP] + EXP'(triple[5]);
  wire [EXP+4:0] half_again   = {triple_field, triple[5] ? triple[4:0] : {triple[3:0], 1'b0}};

  logic [WIDTH-1:0] scale_p;
  logic [EXP+4:0]   half_again_p;
  logic             poisoned_p;

  cvt_delay #(.CUTS(AFTER_MULTIPLES), .WIDTH(WIDTH + (EXP + 5) + 1)) u_multiples_to_lanes (
    .clk_i, .load_i(load),
    .d_i({scale_m, half_again,   poisoned_m}),
    .q_o({scale_p, half_again_p, poisoned_p})
  );

  wire zero_scale_p = scale_p[MAN+:EXP] == '0;

  // ---- A lane for each element ----

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_lane
    logic [3:0] x_p;

    cvt_delay #(.CUTS(AFTER_WIDEN | AFTER_MULTIPLES), .WIDTH(4)) u_wait_for_multiples (
      .clk_i, .load_i(load), .d_i(x_i[4*i+:4]), .q_o(x_p)
    );

    // The one subnormal, 0.5, is 1.0 * 2^(field - 1) just as the codes with a mantissa of 0 are.
    wire [1:0] field     = x_p[2:1];
    wire       subnormal = field == 2'd0;
    wire       zero      = zero_scale_p || (subnormal && (DAZ != 0 || !x_p[0]));
    wire       negative  = x_p[3] != scale_p[WIDTH-1] && !(POSITIVE_ZERO != 0 && zero);

    wire [EXP+4:0]   multiple  = x_p[0] && !subnormal ? half_again_p : scale_p[WIDTH-2-:EXP+5];
    wire [EXP-1:0]   exponent  = multiple[5+:EXP] + (EXP'(field) - EXP'(1));
    wire [WIDTH-2:0] magnitude = zero ? '0 : {exponent, multiple[4:0], {(MAN - 5){1'b0}}};

    cvt_delay #(.CUTS(AT_OUTPUT), .WIDTH(WIDTH)) u_lane_to_output (
      .clk_i, .load_i(load),
      .d_i(poisoned_p ? scale_p : {negative, magnitude}), .q_o(y_o[WIDTH*i+:WIDTH])
    );
  end

endmodule
