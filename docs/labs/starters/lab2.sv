// Narrows bfloat16 to e4m3fnuz toward zero, where the result is a normal number.
module lab2 (
  input  logic [15:0] x_i,  // sign, 8 exponent bits with bias 127, 7 mantissa bits
  output logic [7:0]  y_o   // sign, 4 exponent bits with bias 8, 3 mantissa bits
);

  // ---- Unpack ----

  wire       sign     = x_i[15];
  wire [7:0] biased   = x_i[14:7];  // the exponent field
  wire [6:0] mantissa = x_i[6:0];

  // ---- Align ----

  wire [3:0] field = 4'(biased);  // TODO: change the bias
  wire [2:0] kept  = 3'd0;          // TODO: keep the right three bits

  wire unused_bits = ^{biased, mantissa};

  // ---- Pack ----

  assign y_o = {sign, field, kept};

endmodule
