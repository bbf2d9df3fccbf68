// f16 to e5m2 under two modes, and back. The first stage holds the operands, the second the result.
module caster (
  input  logic        clk,
  input  logic        rst_n,
  input  logic        in_valid,
  output logic        in_ready,
  input  logic        widens,
  input  logic        truncates,
  input  logic [15:0] operand,
  input  logic [3:0]  in_tag,
  output logic        out_valid,
  input  logic        out_ready,
  output logic [15:0] result,
  output logic        inexact,
  output logic [3:0]  out_tag
);
  logic        valid_q, widens_q, truncates_q;
  logic [15:0] x_q;
  logic [3:0]  tag_q;

  wire advances = out_ready || !out_valid;
  assign in_ready = advances || !valid_q;

  wire       is_nan    = &x_q[14:10] && |x_q[9:0];
  wire       rounds_up = !truncates_q && x_q[7] && (x_q[8] || |x_q[6:0]);
  wire [7:0] narrow    = is_nan ? 8'h7D : x_q[15:8] + {7'b0, rounds_up};

  always_ff @(posedge clk) begin
    if (in_ready) valid_q <= in_valid;
    if (in_ready) {widens_q, truncates_q, x_q, tag_q} <= {widens, truncates, operand, in_tag};
    if (advances) begin
      out_valid <= valid_q;
      result    <= widens_q ? {x_q[7:0], 8'h00} : {8'hFF, narrow};
      inexact   <= !widens_q && !is_nan && |x_q[7:0];
      out_tag   <= tag_q;
    end
    if (!rst_n) {valid_q, out_valid} <= 2'b00;
  end
endmodule
