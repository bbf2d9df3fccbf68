// The data registers of the pipeline: one for each bit set in CUTS, and a wire for the others.
//
// They have no reset, as their contents are ignored until cvt_pipeline marks them valid.
module cvt_delay #(
  parameter integer     WIDTH = 1,
  parameter logic [2:0] CUTS  = 3'b000
) (
  input  logic             clk_i,
  input  logic [2:0]       load_i,
  input  logic [WIDTH-1:0] d_i,
  output logic [WIDTH-1:0] q_o
);

  if (CUTS == 3'b000) begin : g_wire
    wire       unused_clk  = clk_i;
    wire [2:0] unused_load = load_i;

    assign q_o = d_i;
  end else begin : g_registers
    logic [WIDTH-1:0] first_q, second_q, third_q;

    wire [WIDTH-1:0] first  = CUTS[0] ? first_q : d_i;
    wire [WIDTH-1:0] second = CUTS[1] ? second_q : first;
    assign           q_o    = CUTS[2] ? third_q : second;

    always_ff @(posedge clk_i) begin
      if (CUTS[0] && load_i[0]) first_q <= d_i;
      if (CUTS[1] && load_i[1]) second_q <= first;
      if (CUTS[2] && load_i[2]) third_q <= second;
    end
  end

endmodule
