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

  logic valid1_q, valid2_q;

  // A stage is ready when it is empty or the next one is ready.
  wire ready2 = !valid2_q || out_ready_i;
  wire ready1 = !valid1_q || ready2;

  assign in_ready_o  = ready1;
  assign out_valid_o = valid2_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      valid1_q <= 1'b0;
      valid2_q <= 1'b0;
    end else begin
      if (ready1) valid1_q <= in_valid_i;
      if (ready2) valid2_q <= valid1_q;
    end
  end

  // ---- Unpack and align ----

  wire        sign      = x_i[31];
  wire [7:0]  biased    = x_i[30:23];  // the exponent field
  wire        subnormal = biased < 8'd120;
  wire [7:0]  shift     = subnormal ? 8'd120 - biased : 8'd0;
  wire [7:0]  field     = subnormal ? 8'd0 : biased - 8'd119;
  wire [22:0] window    = 23'({biased != 8'd0, x_i[22:0]} >> shift);

  wire [10:0] truncated = {field, window[22:20]};
  wire [19:0] fraction  = window[19:0];

  // The sign and the random bits must travel with their value.
  logic        sign1_q;
  logic [10:0] truncated_q;
  logic [19:0] fraction_q, random_q;

  always_ff @(posedge clk_i) begin
    if (ready1) {sign1_q, truncated_q, fraction_q, random_q} <= {sign, truncated, fraction, random_i};
  end

  // ---- Round: the carry out of fraction + random, looking ahead over five groups of four bits ----

  logic [4:0] generates, propagates;

  for (genvar i = 0; i < 5; i++) begin : g_group
    wire [4:0] sum = {1'b0, fraction_q[4*i+:4]} + {1'b0, random_q[4*i+:4]};
    assign generates[i]  = sum > 5'd15;
    assign propagates[i] = sum == 5'd15;
  end

  wire round_up = generates[4]
               || generates[3] && propagates[4]
               || generates[2] && &propagates[4:3]
               || generates[1] && &propagates[4:2]
               || generates[0] && &propagates[4:1];

  wire unused_propagate = propagates[0];  // no carry enters the lowest group

  wire [10:0] magnitude = truncated_q + {10'd0, round_up};

  logic        sign2_q;
  logic [10:0] magnitude_q;

  always_ff @(posedge clk_i) begin
    if (ready2) {sign2_q, magnitude_q} <= {sign1_q, magnitude};
  end

  // ---- Pack ----

  assign y_o = magnitude_q > 11'h7F ? 8'h80
             : magnitude_q == 11'd0 ? 8'h00
             :                        {sign2_q, magnitude_q[6:0]};

endmodule
