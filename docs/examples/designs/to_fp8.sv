// A converter as a user might bring it: f16 to e4m3 in one stage, with no subnormal results, and
// saturating. It has one fault, which `-D FIXED` mends.
module to_fp8 (
    input  logic        clk,
    input  logic        rst_n,
    input  logic        valid_in,
    input  logic [15:0] data_in,
    output logic        valid_out,
    output logic [ 7:0] data_out
);
  logic [14:0] magnitude;
  logic [6:0] rounded, code;
  logic round_up, too_large;

  assign magnitude = data_in[14:0];
  assign round_up = magnitude[6] && (magnitude[7] || magnitude[5:0] != 0);
  assign rounded = magnitude[13:7] - 7'd64 + {6'd0, round_up};
`ifdef FIXED
  assign too_large = magnitude >= 15'h5F00;  // 448
`else
  assign too_large = magnitude >= 15'h6000 || rounded == 7'h7F;  // 512
`endif

  always_comb
    if (magnitude > 15'h7C00) code = 7'h7F;
    else if (magnitude < 15'h2400) code = 7'h00;
    else if (too_large) code = 7'h7E;
    else code = rounded;

  always_ff @(posedge clk or negedge rst_n)
    if (!rst_n) {valid_out, data_out} <= '0;
    else {valid_out, data_out} <= {valid_in, data_in[15], code};
endmodule
