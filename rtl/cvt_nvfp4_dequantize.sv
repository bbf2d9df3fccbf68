// Dequantises an NVFP4 block a cycle, with a tensor scale of 1: each e2m1 times the e4m3 scale.
//
// An e2m1 is 1 or 1.5 times a power of two. So the block works out 1.5 times its scale once, and a
// lane only picks one of the two multiples and adds to its exponent. A product has at most six
// significant bits and lies from 2^-10 to 2688, so it is exact and normal in every DST.
//
// A name that ends in _m or _p is an earlier signal as it arrives at the multiples or the products.
module cvt_nvfp4_dequantize #(
  parameter integer      DEPTH      = 2,
  parameter logic [31:0] DST        = cvt_pkg::F32,  // or BF16 or F16
  parameter integer      BLOCK_SIZE = 16
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  logic                                      in_valid_i,
  output logic                                      in_ready_o,
  input  logic [BLOCK_SIZE*4-1:0]                   x_i,      // element 0 lowest
  input  logic [7:0]                                scale_i,  // e4m3, sign ignored; 7F gives NaNs
  output logic                                      out_valid_o,
  input  logic                                      out_ready_i,
  output logic [BLOCK_SIZE*cvt_pkg::width(DST)-1:0] y_o
);

  localparam integer WIDTH = cvt_pkg::width(DST);
  localparam integer EXP   = cvt_pkg::exp_bits(DST);
  localparam integer MAN   = cvt_pkg::man_bits(DST);

  localparam logic [63:0] NAN = cvt_pkg::quiet_nan(DST);

  cvt_block_check #(.WIDE(DST), .ELEMENT(cvt_pkg::E2M1), .BLOCK_SIZE(BLOCK_SIZE)) u_block_check ();

  // ---- The handshake, and where its three registers sit ----

  localparam logic [2:0] CUTS            = cvt_pkg::cuts(DEPTH);
  localparam logic [2:0] AFTER_UNPACK    = CUTS & 3'b001;
  localparam logic [2:0] AFTER_MULTIPLES = CUTS & 3'b010;
  localparam logic [2:0] AT_OUTPUT       = CUTS & 3'b100;

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // ---- The scale, normalised, with DST's bias ----

  localparam integer EXPONENT = cvt_pkg::exponent_bits(cvt_pkg::E4M3, DST, 0, 0);

  logic [EXPONENT-1:0] exponent;
  logic [EXP-1:0]      field_m;
  logic [3:0]          significand, significand_m;
  logic                unused_sign;

  cvt_unpack #(.SRC(cvt_pkg::E4M3), .DST(DST)) u_unpack (
    .x_i(scale_i), .down_i(1'b0),
    .sign_o(unused_sign), .exponent_o(exponent), .significand_o(significand)
  );

  wire unused_high_bits = ^exponent[EXPONENT-1:EXP];

  cvt_delay #(.CUTS(AFTER_UNPACK), .WIDTH(EXP + 4)) u_unpack_to_multiples (
    .clk_i, .load_i(load), .d_i({exponent[EXP-1:0], significand}), .q_o({field_m, significand_m})
  );

  // ---- Its multiples by 1 and by 1.5, each an exponent field and five mantissa bits ----

  wire [5:0] sum     = {1'b0, significand_m, 1'b0} + {2'b00, significand_m};
  wire       carries = sum[5];

  wire [EXP+4:0] once       = {field_m, significand_m[2:0], 2'b00};
  wire [EXP+4:0] half_again = {field_m + EXP'(carries), carries ? sum[4:0] : {sum[3:0], 1'b0}};

  logic [EXP+4:0] once_p, half_again_p;
  logic           zero_scale_p, poisoned_p;

  cvt_delay #(.CUTS(AFTER_MULTIPLES), .WIDTH(2 * (EXP + 5))) u_multiples_to_lanes (
    .clk_i, .load_i(load), .d_i({once, half_again}), .q_o({once_p, half_again_p})
  );

  cvt_delay #(.CUTS(AFTER_UNPACK | AFTER_MULTIPLES), .WIDTH(2)) u_specials_to_lanes (
    .clk_i, .load_i(load),
    .d_i({scale_i[6:0] == 7'h00, scale_i[6:0] == 7'h7F}),
    .q_o({zero_scale_p,          poisoned_p})
  );

  // ---- A lane for each element ----

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_lane
    logic       negative, mantissa;
    logic [1:0] field;

    cvt_delay #(.CUTS(AFTER_UNPACK | AFTER_MULTIPLES), .WIDTH(4)) u_wait_for_multiples (
      .clk_i, .load_i(load), .d_i(x_i[4*i+:4]), .q_o({negative, field, mantissa})
    );

    // A normal element is 1 or 1.5 times 2^(field - 1). The one subnormal, 0.5, is 1 times that.
    wire subnormal = field == 2'd0;
    wire zero      = zero_scale_p || (subnormal && !mantissa);

    wire [EXP+4:0]   multiple      = mantissa && !subnormal ? half_again_p : once_p;
    wire [EXP-1:0]   product_field = multiple[5+:EXP] + EXP'(field) - EXP'(1);
    wire [WIDTH-2:0] magnitude     = zero ? '0 : {product_field, multiple[4:0], {(MAN - 5){1'b0}}};

    cvt_delay #(.CUTS(AT_OUTPUT), .WIDTH(WIDTH)) u_lane_to_output (
      .clk_i, .load_i(load),
      .d_i(poisoned_p ? NAN[WIDTH-1:0] : {negative, magnitude}), .q_o(y_o[WIDTH*i+:WIDTH])
    );
  end

endmodule
