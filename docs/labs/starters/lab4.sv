// Narrows any bfloat16 to e4m3fnuz, to nearest with ties to even.
module lab4 (
  input  logic [15:0] x_i,  // sign, 8 exponent bits with bias 127, 7 mantissa bits
  output logic [7:0]  y_o   // sign, 4 exponent bits with bias 8, 3 mantissa bits
);

  // ---- Unpack ----

  wire       sign     = x_i[15];
  wire [7:0] biased   = x_i[14:7];  // the exponent field
  wire [6:0] mantissa = x_i[6:0];

  // ---- Align ----

  // TODO: below the least normal the field is 0, and the hidden bit moves into the mantissa.
  wire [3:0] field = 4'(biased - 8'd119);  // 127 - 8
  wire [2:0] kept  = mantissa[6:4];

  // ---- Round ----

  wire guard    = mantissa[3];
  wire sticky   = |mantissa[2:0];
  wire round_up = guard && (sticky || kept[0]);

  // A carry out of the mantissa steps the exponent up, and leaves the mantissa 0.
  wire [6:0] magnitude = {field, kept} + {6'd0, round_up};

  // ---- Pack ----

  // TODO: overflow, Inf and NaN give 80, and a zero of either sign gives 00.
  assign y_o = {sign, magnitude};

endmodule
