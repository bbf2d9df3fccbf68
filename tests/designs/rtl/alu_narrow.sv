module alu_narrow (
    input  logic [31:0] x,
    input  logic [20:0] seed,
    input  logic        sr, bf8, fp16_ovfl,
    output logic [ 7:0] y
);
  logic [7:0] exponent, least, shift;
  logic [3:0] kept;
  logic [52:0] fraction;
  logic [20:0] random;
  logic [10:0] code;
  logic up;

  assign exponent = x[30:23];
  assign least = bf8 ? 8'd112 : 8'd120;
  assign shift = (exponent < least ? least - exponent : 8'd0) + {7'd0, bf8};
  assign {kept, fraction} = {exponent != 0, x[22:0], 33'd0} >> shift;
  assign random = {seed[20:1], seed[0] && bf8};
  assign up = sr ? fraction[52:32] > ~random : fraction[52] && (kept[0] || fraction[51:0] != 0);
  assign code = ({exponent < least ? 8'd0 : exponent - least, 3'd0} >> bf8) + 11'(kept) + 11'(up);

  assign y = &exponent || (code > 127 && !fp16_ovfl) ? 8'h80
           : code > 127 ? {x[31], 7'h7F} : {x[31] && code != 0, code[6:0]};
endmodule
