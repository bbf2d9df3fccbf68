// Makes a rounded magnitude into a float's code: checks the range and restores the sign.
module cvt_pack #(
  parameter logic [31:0] DST           = cvt_pkg::E4M3FNUZ,
  parameter logic        POSITIVE_ZERO = 1'b0
) (
  input  logic                                  negative_i,
  input  logic [cvt_pkg::magnitude_bits(DST):0] magnitude_i,  // with the carry of rounding on top
  input  logic                                  huge_i,       // too large for magnitude_i to hold
  input  logic                                  flush_i,      // the result is to be zero
  input  logic                                  saturate_i,   // overflow gives the largest value
  output logic [cvt_pkg::width(DST)-1:0]        y_o,
  output logic                                  overflow_o
);

  localparam integer MAG         = cvt_pkg::magnitude_bits(DST);
  localparam logic   SIGNED_ZERO = cvt_pkg::has_negative_zero(DST) && !POSITIVE_ZERO;

  localparam logic [63:0] LARGEST  = cvt_pkg::largest(DST);
  localparam logic [63:0] INFINITY = cvt_pkg::infinity(DST);

  wire [MAG:0] sign_bit = {negative_i, {MAG{1'b0}}};
  wire         zero     = flush_i || magnitude_i == '0;

  assign overflow_o = huge_i || magnitude_i > LARGEST[MAG:0];

  assign y_o = overflow_o ? sign_bit | (saturate_i ? LARGEST[MAG:0] : INFINITY[MAG:0])
             : zero       ? (SIGNED_ZERO ? sign_bit : '0)
             :              {negative_i, magnitude_i[MAG-1:0]};

endmodule
