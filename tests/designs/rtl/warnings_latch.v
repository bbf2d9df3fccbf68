// e5m2 to f16, right but careless: a latch, a delay, an implicit wire and widths that differ.
`timescale 1ns / 10ps
module warnings_latch (clk, d, q, spare);
  input clk;
  input [7:0] d;
  output reg [15:0] q;
  output spare;

  reg [7:0] held;
  always @* if (!clk) held = d;
  assign nan = held[6:0] > 'h7C;
  always @(posedge clk) q <= #1 nan ? held[7] << 15 | 'h7E00 : held << 8;
endmodule
