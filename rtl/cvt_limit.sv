// The code for a value outside the destination's range, be it Inf or a finite one.
module cvt_limit #(
  parameter logic [31:0] DST         = cvt_pkg::E4M3FNUZ,
  parameter integer      NAN_RULE    = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE    = 64'd0,
  parameter integer      INT_INVALID = cvt_pkg::INT_ZERO,
  parameter integer      NEGATIVE    = cvt_pkg::NEGATIVE_NAN
) (
  input  logic                           negative_i,
  input  logic                           saturate_i,  // give the largest magnitude, not Inf or NaN
  input  logic                           inward_i,    // the value is being rounded toward zero
  output logic [cvt_pkg::width(DST)-1:0] y_o
);

  localparam integer WIDTH   = cvt_pkg::width(DST);
  localparam logic   SIGNED  = cvt_pkg::has_sign(DST);
  localparam logic   INTEGER = cvt_pkg::is_kind(DST, cvt_pkg::KIND_INTEGER);

  localparam logic [63:0]      TOP      = cvt_pkg::largest(DST);
  localparam logic [WIDTH-1:0] LARGEST  = TOP[WIDTH-1:0];
  localparam logic [WIDTH-1:0] SIGN_BIT = WIDTH'(SIGNED) << (WIDTH - 1);

  if (INTEGER) begin : g_integer
    wire unused_controls = saturate_i ^ inward_i;

    localparam logic [WIDTH-1:0] LEAST      = SIGN_BIT;
    localparam logic [WIDTH-1:0] INDEFINITE = SIGNED ? LEAST : LARGEST;

    assign y_o = INT_INVALID == cvt_pkg::INT_INDEFINITE ? INDEFINITE : negative_i ? LEAST : LARGEST;
  end else begin : g_float
    localparam logic HAS_INF   = cvt_pkg::has_inf(DST);
    localparam logic HAS_NAN   = cvt_pkg::has_nan(DST);
    localparam logic FIXED_NAN = NAN_RULE == cvt_pkg::NAN_ALL_FIXED;

    localparam logic [63:0] QUIET_NAN = cvt_pkg::quiet_nan(DST);

    wire [WIDTH-1:0] sign_bit = negative_i ? SIGN_BIT : '0;
    wire [WIDTH-1:0] nan      = FIXED_NAN ? NAN_CODE[WIDTH-1:0] : sign_bit | QUIET_NAN[WIDTH-1:0];

    wire below_zero = negative_i && !SIGNED;
    wire finite     = inward_i || !HAS_NAN
                   || (below_zero ? NEGATIVE == cvt_pkg::NEGATIVE_ZERO : saturate_i);

    assign y_o = below_zero ? (finite ? '0 : nan)
               : finite     ? sign_bit | LARGEST
               : HAS_INF    ? sign_bit | (LARGEST + WIDTH'(1))
               :              nan;
  end

endmodule
