// e4m3 times 2^scale, to f16, which is always exact.
module scaled (
    input  logic        [ 7:0] x,
    input  logic signed [ 2:0] scale,
    output logic        [15:0] y
);
`ifdef FAULTY
  wire [4:0] offset = scale == -3'sd3 ? 5'd3 : 5'(scale);
`else
  wire [4:0] offset = 5'(scale);
`endif
  wire [1:0] zeros = x[6:3] != 0 ? 2'd0 : x[2] ? 2'd1 : x[1] ? 2'd2 : 2'd3;
  wire [4:0] exponent = (x[6:3] == 0 ? 5'd1 : {1'b0, x[6:3]}) + 5'd8 - {3'd0, zeros} + offset;
  wire [2:0] mantissa = x[2:0] << zeros;

  assign y = {x[7], x[6:0] == 7'h7F ? 15'h7E00 : x[6:0] == 0 ? 15'd0 : {exponent, mantissa, 7'd0}};
endmodule
