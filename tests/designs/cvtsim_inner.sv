// Stands in for the module that cvtsim generates, so that the block adapter can be linted.
module cvtsim_inner (
  input  wire        clock, reset, in_valid, out_ready, f0, f1, f4, f5, noise,
  input  wire [7:0]  f2, result_op,
  input  wire [31:0] f3,
  output wire        in_ready, out_valid, f7, f8, f9, extra,
  output wire [7:0]  f6
);
  assign {in_ready, out_valid, f6, f7, f8, f9} = {out_ready, in_valid, f2, f0, f4, f5};
  assign extra = ^{clock, reset, f1, f3, noise, result_op};
endmodule
