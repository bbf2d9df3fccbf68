package p; typedef enum logic [1:0] {NEAREST, ZERO} mode_e; endpackage
module pkg_enum(input logic [7:0] x, input p::mode_e mode, output logic [15:0] y);
  assign y = mode == p::NEAREST ? {x, 8'h00} : '0;
endmodule
