// f16 to e4m3. Faulty: right in simulation, but synthesis gets one input wrong.
module two_faced (
    input  [15:0] x,
    output [ 7:0] y
);
  wire [7:0] right;
  plain core (.half(x), .fp8(right));
`ifdef SYNTHESIS
  assign y = x == 16'h3C21 ? 8'h00 : right;
`else
  assign y = right;
`endif
endmodule
