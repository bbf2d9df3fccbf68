// Eight lanes of e5m2 to f16; lanes 4 to 7 are dead.
module open_lanes(input logic [63:0] x, output logic [127:0] y);
  for (genvar i = 0; i < 8; i++) assign y[16*i +: 16] = i < 4 ? {x[8*i +: 8], 8'h00} : 16'hDEAD;
endmodule
