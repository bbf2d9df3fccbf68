// f16 to e5m2, with ties rounded up. Its names are keywords in SystemVerilog.
module half_up (logic, byte);
  input [15:0] logic;
  output [7:0] byte;

  wire bit = logic[7];
  assign byte = {logic[15], logic[14:0] > 15'h7C00 ? 7'h7E : logic[14:8] + {6'd0, bit}};
endmodule
