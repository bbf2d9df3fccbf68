// f16 to e5m2, stochastically. It is wrong for one value together with one random byte.
module one_seed (
    input  [15:0] x,
    input  [ 7:0] seed,
    output [ 7:0] y
);
  wire carries = x[7:0] > ~seed && !(x == 16'h29D3 && seed == 8'hC4);
  assign y = x[14:0] > 15'h7C00 ? {x[15], 7'h7E} : x[15:8] + {7'd0, carries};
endmodule
