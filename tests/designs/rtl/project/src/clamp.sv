// f16 to e4m3, saturating, with a valid signal and a synchronous reset.
// Faulty if LARGEST_CODE is defined as anything but 7E.
module clamp #(
    parameter int STAGES = 1
) (
    input  logic        clk,
    input  logic        rst,
    input  logic        i_vld,
    input  logic [15:0] i_data,
    output logic        o_vld,
    output logic [ 7:0] o_data
);
  logic [7:0] rounded, result;
  plain core (.half(i_data), .fp8(rounded));

  always_comb begin
    result = rounded;
`ifdef SATURATE
    if (i_data[14:0] <= clamp_pkg::INFINITY && rounded[6:0] > clamp_pkg::LARGEST)
      result[6:0] = clamp_pkg::LARGEST;
`endif
  end

  logic [9*STAGES-1:0] stages;
  logic [8:0] unused_oldest;
  always_ff @(posedge clk) {unused_oldest, stages} <= rst ? '0 : {stages, i_vld, result};
  assign {o_vld, o_data} = stages[9*STAGES-1-:9];
endmodule
