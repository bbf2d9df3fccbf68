// f16 to e5m2, to nearest even. Each macro breaks it in one way.
module narrow (
`ifdef HANDSHAKE
  input  logic        clk, in_valid,
  output logic        out_valid,
`endif
  input  logic [15:0] x,
  output logic [7:0]  y
);
  wire [15:0] sum = x + 16'h7F + 16'(x[8]);
  wire [7:0] right = x[14:0] > 15'h7C00 ? {x[15], 7'h7E} : sum[15:8];

`ifdef CONSTANT
  assign y = 8'h00;
`elsif UNDRIVEN
`elsif NO_SIGN
  assign y[6:0] = right[6:0];
`elsif LUCKY
  assign y = {right[7:1], x == 16'h3C00 ? 1'bx : right[0]};
`elsif SOME_WRONG  // ties go away from zero in two binades, and infinity becomes finite
  assign y = x[14:0] == 15'h7C00 ? {x[15], 7'h7B}
           : x[14:11] == 4'h5 && x[7:0] == 8'h80 ? x[15:8] + 8'd1 : right;
`elsif HANDSHAKE
  always @(posedge clk) y <= right;
  assign out_valid = 1'b0;
`else
  assign y = right;
`endif

`ifdef FINISH
  always @* if (x == 16'h3C00) $finish;
`endif
endmodule
