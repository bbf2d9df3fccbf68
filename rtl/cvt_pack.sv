// Makes a rounded magnitude into a code: checks the range and restores the sign.
module cvt_pack #(
  parameter logic [31:0] DST           = cvt_pkg::E4M3FNUZ,
  parameter integer      NAN_RULE      = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE      = 64'd0,
  parameter integer      INT_INVALID   = cvt_pkg::INT_ZERO,
  parameter integer      NEGATIVE      = cvt_pkg::NEGATIVE_NAN,
  parameter logic        POSITIVE_ZERO = 1'b0
) (
  input  logic                                  negative_i,
  input  logic [cvt_pkg::magnitude_bits(DST):0] magnitude_i,  // with the carry of rounding on top
  input  logic                                  huge_i,       // too large for magnitude_i to hold
  input  logic                                  flush_i,      // the magnitude is to be code 0
  input  logic                                  saturate_i,   // as cvt_limit takes them
  input  logic                                  inward_i,
  output logic [cvt_pkg::width(DST)-1:0]        y_o,
  output logic                                  overflow_o,   // the magnitude is too large
  output logic                                  below_zero_o  // or negative, and there is no sign
);

  localparam integer WIDTH       = cvt_pkg::width(DST);
  localparam integer MAG         = cvt_pkg::magnitude_bits(DST);
  localparam logic   SIGNED      = cvt_pkg::has_sign(DST);
  localparam logic   INTEGER     = cvt_pkg::is_kind(DST, cvt_pkg::KIND_INTEGER);
  localparam logic   HAS_ZERO    = !cvt_pkg::is_low(DST, cvt_pkg::NOZERO);
  localparam logic   SIGNED_ZERO = !POSITIVE_ZERO && !cvt_pkg::negative_zero_is_nan(DST);

  // Two's complement reaches one further below zero than above.
  localparam logic [64:0] LARGEST       = {1'b0, cvt_pkg::largest_plain(DST)};
  localparam logic [64:0] MOST_NEGATIVE = LARGEST + 65'(INTEGER);

  wire zero      = HAS_ZERO && !huge_i && (flush_i || magnitude_i == '0);
  wire too_large = magnitude_i > (negative_i ? MOST_NEGATIVE[MAG:0] : LARGEST[MAG:0]);

  assign below_zero_o = !SIGNED && negative_i && !zero;
  assign overflow_o   = !below_zero_o && (huge_i || (too_large && !flush_i));

  logic [WIDTH-1:0] limit;

  cvt_limit #(
    .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .INT_INVALID(INT_INVALID),
    .NEGATIVE(NEGATIVE)
  ) u_limit (
    .negative_i, .saturate_i, .inward_i, .y_o(limit)
  );

  logic [WIDTH-1:0] code;

  if (cvt_pkg::is_kind(DST, cvt_pkg::KIND_HIF8)) begin : g_hif8
    cvt_hif8_encode u_encode (.plain_i(magnitude_i[MAG-1:0]), .code_o(code[6:0]));
    assign code[7] = 1'b0;
  end else begin : g_plain
    assign code = WIDTH'(magnitude_i[MAG-1:0]);
  end

  wire             minus    = SIGNED && negative_i && (INTEGER || SIGNED_ZERO || !zero);
  wire [WIDTH-1:0] absolute = flush_i ? '0 : code;

  assign y_o = overflow_o || below_zero_o ? limit
             : INTEGER                    ? (minus ? -absolute : absolute)
             :                              (WIDTH'(minus) << (WIDTH - 1)) | absolute;

endmodule
