// The result of an Inf or NaN input, which takes no arithmetic. Both cores use it.
module cvt_special #(
  parameter logic [31:0] SRC         = cvt_pkg::F32,
  parameter logic [31:0] DST         = cvt_pkg::E4M3FNUZ,
  parameter integer      NAN_RULE    = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE    = 64'd0,
  parameter logic [4:0]  FLAG_RULES  = 5'd0,
  parameter integer      INT_INVALID = cvt_pkg::INT_ZERO,
  parameter integer      NEGATIVE    = cvt_pkg::NEGATIVE_NAN
) (
  input  logic [cvt_pkg::width(SRC)-1:0] x_i,
  input  logic                           sign_i,     // as cvt_unpack gives it
  input  logic                           saturate_inf_i,
  output logic                           special_o,  // x_i is Inf or NaN
  output logic [cvt_pkg::width(DST)-1:0] y_o,        // meaningful only then
  output logic                           invalid_o
);

  localparam integer SRC_MAN    = cvt_pkg::man_bits(SRC);
  localparam logic   SRC_IEEE   = cvt_pkg::is_kind(SRC, cvt_pkg::KIND_IEEE);
  localparam integer WIDTH      = cvt_pkg::width(DST);
  localparam logic   DST_SIGNED = cvt_pkg::has_sign(DST);
  localparam logic   DST_NAN    = cvt_pkg::has_nan(DST);
  localparam logic   INTEGER    = cvt_pkg::is_kind(DST, cvt_pkg::KIND_INTEGER);
  localparam logic   PAYLOADS   = SRC_IEEE && cvt_pkg::is_kind(DST, cvt_pkg::KIND_IEEE);

  localparam logic [63:0]      LARGEST   = cvt_pkg::largest(DST);
  localparam logic [63:0]      QUIET_NAN = cvt_pkg::quiet_nan(DST);
  localparam logic [WIDTH-1:0] SIGN_BIT  = WIDTH'(DST_SIGNED) << (WIDTH - 1);

  logic             x_inf, x_nan, y_inf, y_nan;
  logic [WIDTH-1:0] from_inf, from_nan;

  wire [WIDTH-1:0] sign_bit = sign_i ? SIGN_BIT : '0;

  cvt_limit #(
    .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .INT_INVALID(INT_INVALID),
    .NEGATIVE(NEGATIVE)
  ) u_limit (
    .negative_i(sign_i), .saturate_i(saturate_inf_i), .inward_i(1'b0), .y_o(from_inf)
  );

  if (PAYLOADS && (NAN_RULE == cvt_pkg::NAN_PAYLOAD || NAN_RULE == cvt_pkg::NAN_QUIET))
  begin : g_payload
    localparam integer DST_MAN = cvt_pkg::man_bits(DST);
    localparam integer BITS    = cvt_pkg::greater(SRC_MAN, DST_MAN);

    wire [BITS-1:0] payload = BITS'(x_i[SRC_MAN-1:0]) << (BITS - SRC_MAN);
    wire [BITS-1:0] dropped = payload << DST_MAN;

    // Either the quiet bit or the jamming of dropped ones keeps the NaN from turning into Inf.
    wire [WIDTH-1:0] infinity = LARGEST[WIDTH-1:0] + WIDTH'(1);
    wire [WIDTH-1:0] base     = NAN_RULE == cvt_pkg::NAN_QUIET ? QUIET_NAN[WIDTH-1:0]
                                                               : infinity | WIDTH'(|dropped);

    assign from_nan = sign_bit | base | WIDTH'(payload[BITS-1-:DST_MAN]);
  end else begin : g_no_payload
    assign from_nan =
        INTEGER && INT_INVALID == cvt_pkg::INT_MAX        ? LARGEST[WIDTH-1:0]
      : INTEGER && INT_INVALID == cvt_pkg::INT_INDEFINITE ? from_inf
      : INTEGER && INT_INVALID == cvt_pkg::INT_TOP_BIT    ? WIDTH'(1) << (WIDTH - 1)
      : NAN_RULE == cvt_pkg::NAN_INF          ? from_inf
      : NAN_RULE == cvt_pkg::NAN_FIXED        ? NAN_CODE[WIDTH-1:0]
      : NAN_RULE == cvt_pkg::NAN_ALL_FIXED    ? NAN_CODE[WIDTH-1:0]
      : NAN_RULE == cvt_pkg::NAN_SIGNED_FIXED ? sign_bit | (NAN_CODE[WIDTH-1:0] & ~SIGN_BIT)
      : DST_NAN                               ? sign_bit | QUIET_NAN[WIDTH-1:0]
      :                                         '0;
  end

  cvt_classify #(.FORMAT(SRC)) u_x_class (.code_i(x_i), .inf_o(x_inf), .nan_o(x_nan));
  cvt_classify #(.FORMAT(DST)) u_y_class (.code_i(y_o), .inf_o(y_inf), .nan_o(y_nan));

  localparam integer QUIET_BIT = SRC_IEEE ? SRC_MAN - 1 : 0;

  wire signalling = SRC_IEEE ? !x_i[QUIET_BIT] : FLAG_RULES[cvt_pkg::NAN_SIGNALS];
  wire stays_inf  = y_inf && (DST_SIGNED || !sign_i);  // -Inf does not, whatever NAN_CODE is

  assign special_o = x_inf || x_nan;
  assign y_o       = x_inf ? from_inf : from_nan;
  assign invalid_o = (x_inf && !stays_inf && !FLAG_RULES[cvt_pkg::INF_SILENT])
                  || (x_nan && (signalling || !y_nan));

endmodule
