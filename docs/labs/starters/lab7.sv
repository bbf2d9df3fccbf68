// Quantises four finite bfloat16 values to MX: four e2m1 elements under one e8m0 scale.
module lab7 (
  input  logic [63:0] x_i,      // element 0 is lowest
  output logic [7:0]  scale_o,  // 2^(scale - 127)
  output logic [15:0] y_o
);

  // ---- The scale ----

  function automatic logic [7:0] larger(input logic [7:0] a, input logic [7:0] b);
    larger = a > b ? a : b;
  endfunction

  wire [7:0] top = larger(larger(x_i[14:7], x_i[30:23]), larger(x_i[46:39], x_i[62:55]));

  // TODO: this puts the block's largest value between 1 and 2, and e2m1 goes up to 6.
  assign scale_o = top;

  // ---- The elements ----

  for (genvar k = 0; k < 4; k++) begin : g_element
    wire       sign        = x_i[16*k+15];
    wire [7:0] biased      = x_i[16*k+7+:8];
    wire [6:0] mantissa    = x_i[16*k+:7];
    // A subnormal is 0.m x 2^(1 - 127). Shifting m left by one makes the power 2^(0 - 127), so
    // that every value, subnormal or not, is significand x 2^(biased - 127).
    wire [7:0] significand = biased == 0 ? {mantissa, 1'b0} : {1'b1, mantissa};

    // Dividing by the scale leaves this exponent, in e2m1's bias of 1.
    wire signed [9:0] exponent = {2'd0, biased} - {2'd0, scale_o} + 10'd1;

    wire [9:0]  below     = exponent < 1 ? 10'd1 - exponent : 10'd0;
    wire [10:0] aligned   = {significand, 3'd0} >> (below > 3 ? 2'd3 : below[1:0]);
    wire [2:0]  truncated = {exponent < 1 ? 2'd0 : exponent[1:0] - 2'd1, 1'b0} + {1'b0, aligned[10:9]};
    wire        round_up  = aligned[8] && (aligned[7:0] != 0 || truncated[0]);

    // TODO: what should become of a value that rounds up from 6?
    assign y_o[4*k+:4] = {sign, truncated + {2'd0, round_up}};
  end

endmodule
