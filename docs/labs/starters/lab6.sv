// Narrows f32 to e4m3fnuz stochastically, in two pipeline stages.
module lab6 (
  input  logic        clk_i,
  input  logic        rst_ni,  // synchronous, active low
  input  logic        in_valid_i,
  output logic        in_ready_o,
  input  logic [31:0] x_i,
  input  logic [19:0] random_i,
  output logic        out_valid_o,
  input  logic        out_ready_i,
  output logic [7:0]  y_o
);

  // ---- Handshake ----

  // TODO: give each of the two stages a valid bit. So far there are only wires.
  assign in_ready_o  = out_ready_i;
  assign out_valid_o = in_valid_i;

  wire unused_clocking = clk_i ^ rst_ni;

  // ---- Unpack and align ----

  wire        sign      = x_i[31];
  wire [7:0]  biased    = x_i[30:23];  // the exponent field
  wire        subnormal = biased < 8'd120;
  wire [7:0]  shift     = subnormal ? 8'd120 - biased : 8'd0;
  wire [7:0]  field     = subnormal ? 8'd0 : biased - 8'd119;
  wire [22:0] window    = 23'({biased != 8'd0, x_i[22:0]} >> shift);

  wire [10:0] truncated = {field, window[22:20]};
  wire [19:0] fraction  = window[19:0];

  // TODO: the first stage's registers go here.

  // ---- Round: the carry out of fraction + random, looking ahead over five groups of four bits ----

  logic [4:0] generates, propagates;

  for (genvar i = 0; i < 5; i++) begin : g_group
    wire [4:0] sum = {1'b0, fraction[4*i+:4]} + {1'b0, random_i[4*i+:4]};
    assign generates[i]  = sum > 5'd15;
    assign propagates[i] = sum == 5'd15;
  end

  wire round_up = generates[4]
               || generates[3] && propagates[4]
               || generates[2] && &propagates[4:3]
               || generates[1] && &propagates[4:2]
               || generates[0] && &propagates[4:0];

  wire [10:0] magnitude = truncated + {10'd0, round_up};

  // TODO: the second stage's registers go here.

  // ---- Pack ----

  assign y_o = magnitude > 11'h7F ? 8'h80
             : magnitude == 11'd0 ? 8'h00
             :                      {sign, magnitude[6:0]};

endmodule
