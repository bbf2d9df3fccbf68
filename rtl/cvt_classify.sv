// Tells Inf and NaN from the numbers of a format.
module cvt_classify #(
  parameter logic [31:0] FORMAT = cvt_pkg::F32
) (
  input  logic [cvt_pkg::width(FORMAT)-1:0] code_i,
  output logic                              inf_o,
  output logic                              nan_o
);

  localparam integer WIDTH = cvt_pkg::width(FORMAT);
  localparam integer MAG   = cvt_pkg::magnitude_bits(FORMAT);
  localparam logic   IEEE  = cvt_pkg::is_kind(FORMAT, cvt_pkg::KIND_IEEE);
  localparam logic   FNUZ  = cvt_pkg::is_kind(FORMAT, cvt_pkg::KIND_FNUZ);
  localparam logic   NAN   = cvt_pkg::has_nan(FORMAT);

  localparam logic [63:0] INFINITY = cvt_pkg::infinity(FORMAT);

  // Outside FNUZ, the special codes are those with a one wherever INFINITY has.
  wire [WIDTH-1:0] tested  = FNUZ ? code_i : code_i & INFINITY[WIDTH-1:0];
  wire             special = NAN && tested == INFINITY[WIDTH-1:0];

  assign inf_o = IEEE && code_i[MAG-1:0] == INFINITY[MAG-1:0];
  assign nan_o = special && !inf_o;

endmodule
