// An MX quantiser that takes a block in four beats and gives it in two, each with the scale, a
// signed k of nine bits. It gathers the next block meanwhile.
module mx_stream (
  input  logic        clk,
  input  logic        rst_n,
  input  logic        s_valid,
  output logic        s_ready,
  input  logic [15:0] s_data,
  input  logic        s_last,
  input  logic [1:0]  s_tag,
  output logic        m_valid,
  input  logic        m_ready,
  output logic [7:0]  m_data,
  output logic [8:0]  m_scale,
  output logic        m_last,
  output logic [1:0]  m_tag
);
  logic [47:0] gathered;
  logic [15:0] y, codes;
  logic [7:0]  scale;
  mx_quantize core (.x({s_data, gathered}), .scale, .y);

  wire takes = s_valid && s_ready;
  assign s_ready = !(s_last && m_valid);
  assign m_data  = m_last ? codes[15:8] : codes[7:0];

  always_ff @(posedge clk) begin
    if (takes) gathered <= {s_data, gathered[47:16]};
    if (m_valid && m_ready) {m_valid, m_last} <= {!m_last, !m_last};
    if (takes && s_last) {m_valid, codes, m_scale, m_tag} <= {1'b1, y, 9'(scale) - 9'd127, s_tag};
    if (!rst_n) {m_valid, m_last} <= 2'b00;
  end
endmodule
