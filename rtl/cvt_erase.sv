// Makes a finite value a zero of its sign, for a block whose scale is too small to keep anything.
module cvt_erase #(
  parameter logic [31:0] FORMAT = cvt_pkg::F32  // a signed IEEE format
) (
  input  logic [cvt_pkg::width(FORMAT)-1:0] x_i,
  input  logic                              erase_i,
  output logic [cvt_pkg::width(FORMAT)-1:0] y_o
);

  localparam integer MAG = cvt_pkg::magnitude_bits(FORMAT);

  logic is_inf, is_nan;

  cvt_classify #(.FORMAT(FORMAT)) u_class (.code_i(x_i), .inf_o(is_inf), .nan_o(is_nan));

  assign y_o = erase_i && !is_inf && !is_nan ? {x_i[MAG], {MAG{1'b0}}} : x_i;

endmodule
