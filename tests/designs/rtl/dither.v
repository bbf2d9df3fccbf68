// f16 to e5m2, rounding stochastically with eight random bits.
module dither (
    input  [15:0] x,
    input  [ 7:0] lfsr,
    output [ 7:0] y
);
  wire [14:0] sum = x[14:0] + {7'd0, lfsr};
  wire [ 7:0] unused_fraction = sum[7:0];
  assign y = {x[15], x[14:0] > 15'h7C00 ? 7'h7E : sum[14:8]};
endmodule
