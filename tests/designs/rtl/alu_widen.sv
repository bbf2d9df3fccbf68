module alu_widen (
    input  logic [ 7:0] x,
    input  logic        bf8,
    output logic [31:0] y
);
  logic [7:0] exponent, offset;
  logic [2:0] mantissa;
  logic [1:0] shift;

  assign exponent = bf8 ? {3'd0, x[6:2]} : {4'd0, x[6:3]};
  assign mantissa = bf8 ? {x[1:0], 1'b0} : x[2:0];
  assign offset = bf8 ? 8'd111 : 8'd119;
  assign shift = exponent != 0 ? 2'd0 : mantissa[2] ? 2'd1 : mantissa[1] ? 2'd2 : 2'd3;
  assign y = x == 8'h80 ? 32'h7F800001 : x == 0 ? 32'd0
           : {x[7], offset + (exponent != 0 ? exponent : 8'd1) - 8'(shift), mantissa << shift, 20'd0};
endmodule
