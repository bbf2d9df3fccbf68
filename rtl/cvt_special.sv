// The result of an Inf or NaN input, which takes no arithmetic. Both cores use it.
module cvt_special #(
  parameter logic [31:0] SRC      = cvt_pkg::F32,
  parameter logic [31:0] DST      = cvt_pkg::E4M3FNUZ,
  parameter integer      NAN_RULE = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE = 64'd0
) (
  input  logic [cvt_pkg::width(SRC)-1:0] x_i,
  input  logic                           saturate_inf_i,
  output logic                           special_o,  // x_i is Inf or NaN
  output logic [cvt_pkg::width(DST)-1:0] y_o,        // meaningful only then
  output logic                           invalid_o
);

  localparam integer SRC_WIDTH  = cvt_pkg::width(SRC);
  localparam integer SRC_MAN    = cvt_pkg::man_bits(SRC);
  localparam logic   SRC_SIGNED = cvt_pkg::has_sign(SRC);
  localparam logic   SRC_IEEE   = cvt_pkg::has_inf(SRC);
  localparam integer MAG        = cvt_pkg::magnitude_bits(DST);
  localparam integer DST_MAN    = cvt_pkg::man_bits(DST);
  localparam logic   DST_IEEE   = cvt_pkg::has_inf(DST);
  localparam logic   DST_NAN    = cvt_pkg::has_nan(DST);

  localparam logic [63:0] LARGEST   = cvt_pkg::largest(DST);
  localparam logic [63:0] INFINITY  = cvt_pkg::infinity(DST);
  localparam logic [63:0] QUIET_NAN = cvt_pkg::quiet_nan(DST);

  logic x_inf, x_nan, y_inf, y_nan;
  logic [MAG:0] from_nan;

  wire         sign     = SRC_SIGNED && x_i[SRC_WIDTH-1];
  wire [MAG:0] sign_bit = {sign, {MAG{1'b0}}};
  wire [MAG:0] from_inf = sign_bit | (saturate_inf_i ? LARGEST[MAG:0] : INFINITY[MAG:0]);

  if (NAN_RULE == cvt_pkg::NAN_PAYLOAD && SRC_IEEE && DST_IEEE) begin : g_payload
    // Dropped ones stick to the lowest bit, so that the NaN cannot turn into Inf.
    localparam integer BITS = cvt_pkg::greater(SRC_MAN, DST_MAN);
    wire [BITS-1:0] payload = BITS'(x_i[SRC_MAN-1:0]) << (BITS - SRC_MAN);
    wire [BITS-1:0] dropped = payload << DST_MAN;
    assign from_nan = sign_bit | INFINITY[MAG:0] | (MAG + 1)'(payload[BITS-1-:DST_MAN])
                    | (MAG + 1)'(|dropped);
  end else if (NAN_RULE == cvt_pkg::NAN_INF) begin : g_inf
    assign from_nan = from_inf;
  end else if (NAN_RULE == cvt_pkg::NAN_FIXED) begin : g_fixed
    assign from_nan = NAN_CODE[MAG:0];
  end else if (NAN_RULE == cvt_pkg::NAN_SIGNED_FIXED) begin : g_signed_fixed
    assign from_nan = {sign, NAN_CODE[MAG-1:0]};
  end else begin : g_signed
    assign from_nan = DST_NAN ? sign_bit | QUIET_NAN[MAG:0] : '0;
  end

  cvt_classify #(.FORMAT(SRC)) u_x_class (.code_i(x_i), .inf_o(x_inf), .nan_o(x_nan));
  cvt_classify #(.FORMAT(DST)) u_y_class (.code_i(y_o), .inf_o(y_inf), .nan_o(y_nan));

  localparam integer QUIET_BIT = SRC_IEEE ? SRC_MAN - 1 : 0;
  wire signalling = SRC_IEEE && x_nan && !x_i[QUIET_BIT];

  assign special_o = x_inf || x_nan;
  assign y_o       = x_inf ? from_inf : from_nan;
  assign invalid_o = signalling || (x_inf && !y_inf) || (x_nan && !y_nan);

endmodule
