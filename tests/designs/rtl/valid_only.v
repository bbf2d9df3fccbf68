// Two stages with valid signals and no ready. Each macro leaves one valid bit out of the reset.
module valid_only (input clk, rst, in_valid, input [15:0] x, output reg out_valid, output reg [7:0] y);
  wire [7:0] converted;
  reg [7:0] held;
`ifdef STARTS_EMPTY
  reg valid = 1'b0;
`else
  reg valid;
`endif
  plain core (.half(x), .fp8(converted));

  always @(posedge clk) begin
    {y, held} <= {held, converted};
    if (rst) begin
`ifndef KEEPS_FIRST
      valid <= 1'b0;
`endif
`ifndef KEEPS_LAST
      out_valid <= 1'b0;
`endif
    end else begin
      {out_valid, valid} <= {valid, in_valid};
    end
  end
endmodule
