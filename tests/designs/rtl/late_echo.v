// The top byte of an f16, a cycle later. After 100 idle cycles it gives its last result again.
module late_echo (
    input             clk,
    input             rst,
    input             in_valid,
    input      [15:0] x,
    output reg        out_valid,
    output reg [ 7:0] y
);
  reg [6:0] wait_left;
  always @(posedge clk) begin
    wait_left <= rst ? 7'd0 : in_valid ? 7'd100 : wait_left - {6'd0, wait_left != 0};
    out_valid <= !rst && (in_valid || wait_left == 1);
    if (in_valid) y <= x[14:0] > 15'h7C00 ? {x[15], 7'h7E} : x[15:8];
  end
endmodule
