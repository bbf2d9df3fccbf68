// Faulty: it takes operands and never answers.
module mute (
    input clk,
    input start,
    input [15:0] x,
    output reg done,
    output [7:0] y
);
  always @(posedge clk) done <= start & 1'b0;
  plain core (.half(x), .fp8(y));
endmodule
