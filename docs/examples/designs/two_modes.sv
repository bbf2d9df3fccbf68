// f16 to e5m2, which is its top byte: to nearest even, or toward zero.
module two_modes (
    input  logic        truncates,
    input  logic [15:0] x,
    output logic [ 7:0] y
);
  wire is_nan = x[14:0] > 15'h7C00;
  wire round_up = !truncates && x[7] && (x[8] || x[6:0] != 0);

  assign y = is_nan ? {x[15], 7'h7E} : x[15:8] + {7'd0, round_up};
endmodule
