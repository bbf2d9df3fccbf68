// f16 to e4m3 behind a skid buffer, with an asynchronous active-low reset.
// Faulty with DROPS: a result that arrives during a stall is not kept.
module skid #(
    parameter bit DROPS = 0
) (
    input  logic        aclk,
    input  logic        aresetn,
    input  logic        s_tvalid,
    output logic        s_tready,
    input  logic [15:0] s_tdata,
    output logic        m_tvalid,
    input  logic        m_tready,
    output logic [ 7:0] m_tdata
);
  logic [7:0] result, spare;
  logic has_spare, can_move;
  plain core (.half(s_tdata), .fp8(result));

  assign s_tready = !has_spare;
  assign can_move = m_tready || !m_tvalid;

  always_ff @(posedge aclk or negedge aresetn)
    if (!aresetn) {m_tvalid, has_spare} <= 2'b00;
    else if (can_move) {m_tvalid, has_spare} <= {s_tvalid || has_spare, 1'b0};
    else if (s_tvalid && !DROPS) has_spare <= 1'b1;

  always_ff @(posedge aclk) begin
    if (can_move) m_tdata <= has_spare ? spare : result;
    if (!has_spare) spare <= result;
  end
endmodule
