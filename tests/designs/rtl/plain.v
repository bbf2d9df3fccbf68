// f16 to e4m3 by the default rules, in Verilog-2001. Most other designs here are built around it.
module plain (half, fp8);
  input [15:0] half;
  output [7:0] fp8;

  wire [4:0] exponent = half[14:10];
  wire is_normal = exponent >= 5'd9;
  wire [4:0] shift = is_normal ? 5'd0 : 5'd9 - exponent;
  wire [19:0] aligned = {exponent != 5'd0, half[9:0], 9'd0} >> shift;
  wire round_up = aligned[15] & (aligned[16] | (|aligned[14:0]));
  wire [7:0] binade = is_normal ? {exponent - 5'd9, 3'd0} : 8'd0;
  wire [7:0] code = binade + {4'd0, aligned[19:16]} + {7'd0, round_up};

  assign fp8 = {half[15], code > 8'h7E ? 7'h7F : code[6:0]};
endmodule
