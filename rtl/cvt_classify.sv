// Tells Inf and NaN from the numbers of a format.
module cvt_classify #(
  parameter logic [31:0] FORMAT = cvt_pkg::F32
) (
  input  logic [cvt_pkg::width(FORMAT)-1:0] code_i,
  output logic                              inf_o,
  output logic                              nan_o
);

  localparam integer WIDTH      = cvt_pkg::width(FORMAT);
  localparam logic   HIF8       = cvt_pkg::is_kind(FORMAT, cvt_pkg::KIND_HIF8);
  localparam integer MAG        = HIF8 ? WIDTH - 1 : cvt_pkg::magnitude_bits(FORMAT);
  localparam integer MAN        = cvt_pkg::man_bits(FORMAT);
  localparam logic   IEEE       = cvt_pkg::is_kind(FORMAT, cvt_pkg::KIND_IEEE);
  localparam logic   HAS_INF    = cvt_pkg::has_inf(FORMAT);
  localparam logic   HAS_NAN    = cvt_pkg::has_nan(FORMAT);
  localparam logic   MINUS_ZERO = cvt_pkg::negative_zero_is_nan(FORMAT);

  localparam logic [63:0] INFINITY = cvt_pkg::largest(FORMAT) + 64'd1;

  assign inf_o = HAS_INF && code_i[MAG-1:0] == INFINITY[MAG-1:0];
  assign nan_o = IEEE       ? &code_i[MAG-1:MAN] && !inf_o
               : MINUS_ZERO ? code_i[WIDTH-1] && code_i[MAG-1:0] == '0
               :              HAS_NAN && &code_i[MAG-1:0];

endmodule
