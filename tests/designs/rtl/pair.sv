// Two f16 to two e4m3, from an unpacked array to the middle of a wider word.
module pair (
    input  logic [15:0] halves[2],
    output logic [31:0] word
);
  for (genvar i = 0; i < 2; i++) begin : lanes
    plain core (.half(halves[i]), .fp8(word[8+8*i+:8]));
  end
  assign {word[31:24], word[7:0]} = 16'hA55A;
endmodule
