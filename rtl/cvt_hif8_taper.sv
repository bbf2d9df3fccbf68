// How many of its three mantissa bits HiFloat8 lacks in a binade. cvt_hif8_decode has the table.
module cvt_hif8_taper (
  input  logic [5:0] field_i,  // the exponent, plus 23
  output logic [1:0] lacks_o
);

  assign lacks_o = field_i < 6'd23 - 6'd15                          ? 2'd3
                 : field_i < 6'd23 - 6'd7 || field_i > 6'd23 + 6'd7 ? 2'd2
                 : field_i < 6'd23 - 6'd3 || field_i > 6'd23 + 6'd3 ? 2'd1
                 :                                                    2'd0;

endmodule
