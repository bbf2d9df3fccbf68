// bf16 to f32 through a queue of two, with start values as on an FPGA.
module fifo (
  input  logic        clk, rst, in_valid, out_ready,
  input  logic [15:0] x,
  output logic        in_ready, out_valid,
  output logic [31:0] y
);
  logic [15:0] first = '0, second = '0;
  logic        writes_second = 1'b0, reads_second = 1'b0;
  logic [1:0]  count = '0;
  wire push = in_valid && in_ready, pop = out_valid && out_ready;

  assign in_ready  = count != 2;
  assign out_valid = count != 0;
  assign y         = {reads_second ? second : first, 16'h0};

  always @(posedge clk) begin
    if (push && writes_second) second <= x;
    if (push && !writes_second) first <= x;
    count         <= rst ? '0 : count + 2'(push) - 2'(pop);
    writes_second <= !rst && writes_second != push;
`ifdef KEEPS_POINTER
    reads_second <= reads_second != pop;
`else
    reads_second <= !rst && reads_second != pop;
`endif
  end
endmodule
