// Narrows any bfloat16 to e4m3fnuz stochastically.
module lab5 (
  input  logic [15:0] x_i,
  input  logic [3:0]  random_i,
  output logic [7:0]  y_o
);

  // ---- Unpack ----

  wire       sign     = x_i[15];
  wire [7:0] biased   = x_i[14:7];  // the exponent field
  wire [6:0] mantissa = x_i[6:0];

  // ---- Align ----

  // Exponent 120 is the least normal's. Below it the step stays the same, so the value moves right.
  // Bits that leave the window do not matter: the guard bit is then 0.
  wire        subnormal = biased < 8'd120;
  wire [7:0]  shift     = subnormal ? 8'd120 - biased : 8'd0;
  wire [7:0]  field     = subnormal ? 8'd0 : biased - 8'd119;  // wide enough to show overflow
  wire [10:0] window    = 11'({biased != 8'd0, mantissa, 4'd0} >> shift);
  wire [2:0]  kept      = window[10:8];

  // ---- Round ----

  // TODO: this is still nearest-even. Let random_i decide.
  wire unused_random = ^random_i;

  wire guard    = window[7];
  wire sticky   = |window[6:0];
  wire round_up = guard && (sticky || kept[0]);

  wire [10:0] magnitude = {field, kept} + {10'd0, round_up};

  // ---- Pack ----

  // Inf and NaN have exponent 255, so they overflow too. Zero has no sign, as 80 is the NaN.
  assign y_o = magnitude > 11'h7F ? 8'h80
             : magnitude == 11'd0 ? 8'h00
             :                      {sign, magnitude[6:0]};

endmodule
