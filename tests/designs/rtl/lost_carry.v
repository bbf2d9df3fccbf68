// f16 to e4m3 in two stages, with no valid signal and no reset.
// Faulty: it tests for overflow before it rounds, and the carry out of 7F is lost.
`timescale 1ns / 1ps
module lost_carry (
    input ck,
    input [15:0] a,
    output reg [7:0] q
);
  wire [4:0] exponent = a[14:10];
  wire is_normal = exponent >= 5'd9;
  wire [19:0] aligned = {exponent != 5'd0, a[9:0], 9'd0} >> (is_normal ? 5'd0 : 5'd9 - exponent);

  reg sign, too_large, round_up;
  reg [6:0] truncated;
  always @(posedge ck) begin
    sign <= a[15];
    too_large <= exponent > 5'd23;
    round_up <= aligned[15] & (aligned[16] | (|aligned[14:0]));
    truncated <= {is_normal ? exponent[3:0] - 4'd8 : 4'd0, aligned[18:16]};
    q <= {sign, too_large ? 7'h7F : truncated + {6'd0, round_up}};
  end
  wire unused_hidden_bit = aligned[19];
endmodule
