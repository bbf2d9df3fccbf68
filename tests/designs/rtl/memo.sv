// f16 to e4m3 that keeps its last result when the operand repeats, so that each result depends
// on earlier vectors. Faulty if COMPARED leaves out a bit.
module memo #(
    parameter logic [15:0] COMPARED = 16'hFFFF
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [15:0] x_i,
    output logic [ 7:0] y_o
);
  logic [15:0] last_q;
  logic [ 7:0] result;
  plain core (.half(x_i), .fp8(result));

  always_ff @(posedge clk_i)
    if (!rst_ni) {last_q, y_o} <= '0;
    else if (((x_i ^ last_q) & COMPARED) != 0) {last_q, y_o} <= {x_i, result};
endmodule
