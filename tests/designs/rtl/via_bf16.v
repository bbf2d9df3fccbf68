// f16 to e4m3. Faulty: it rounds to bf16's eight digits first.
module via_bf16 (
    input  [15:0] x,
    output [ 7:0] y
);
  wire round_up = x[2] & (x[3] | x[1] | x[0]);
  wire [11:0] rounded = &x[14:10] ? x[14:3] : x[14:3] + {11'd0, round_up};
  plain second (.half({x[15], rounded, 3'd0}), .fp8(y));
endmodule
