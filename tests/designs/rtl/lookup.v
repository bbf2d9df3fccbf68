// e2m1 to f16, from a table in a file.
module lookup #(
    parameter FILE = "lookup.memh"
) (
    input clk,
    input [3:0] address,
    output reg [15:0] data
);
  reg [15:0] rom[0:15];
  initial $readmemh(FILE, rom);
  always @(posedge clk) data <= rom[address];
endmodule
