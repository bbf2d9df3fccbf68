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
  logic [8:0]  k;
  logic        is_full, is_second;
  mx_quantize core (.x({s_data, gathered}), .scale, .y);

  wire takes = s_valid && s_ready;
  wire gives = m_valid && m_ready;
  assign s_ready = !(s_last && is_full);
  assign m_valid = is_full;
  assign m_last  = is_second;
  assign m_scale = k;
  assign m_data  = is_second ? codes[15:8] : codes[7:0];

  always_ff @(posedge clk) begin
    if (takes) gathered <= {s_data, gathered[47:16]};
    if (gives) {is_full, is_second} <= {!is_second, !is_second};
    if (takes && s_last) {is_full, codes, k, m_tag} <= {1'b1, y, 9'(scale) - 9'd127, s_tag};
    if (!rst_n) {is_full, is_second} <= 2'b00;
  end
endmodule
