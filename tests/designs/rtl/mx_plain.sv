// Finite bf16 to MX e2m1, with no clock. The maximum is a chain or a tree, and is taken of the
// exponents for the scale rule `floor` or of whole magnitudes for `rceil`.
module mx_plain #(
    parameter int SIZE  = 32,
    parameter bit CHAIN = 0,
    parameter bit RCEIL = 0
) (
    input  logic [16*SIZE-1:0] x,
    output logic [        7:0] scale,
    output logic [ 4*SIZE-1:0] y
);
  logic [15*2*SIZE-1:0] larger;  // the leaves, and then each node after its two inputs
  always_comb begin
    larger = '0;
    for (int k = 0; k < SIZE; k++) larger[15*k+:15] = x[16*k+:15] & (RCEIL ? 15'h7FFF : 15'h7F80);
    for (int n = 0; n < SIZE - 1; n++) begin
      larger[15*(SIZE+n)+:15] = larger[15*(CHAIN ? n + 1 : 2*n)+:15];
      if (larger[15*(!CHAIN ? 2*n+1 : n == 0 ? 0 : SIZE+n-1)+:15] > larger[15*(SIZE+n)+:15])
        larger[15*(SIZE+n)+:15] = larger[15*(!CHAIN ? 2*n+1 : n == 0 ? 0 : SIZE+n-1)+:15];
    end
  end
  wire [14:0] largest = larger[15*(2*SIZE-2)+:15];
  wire [ 7:0] top = largest[14:7] + {7'd0, largest[6:0] > 7'h40};
  assign scale = top > 8'd2 ? top - 8'd2 : 8'd0;

  for (genvar k = 0; k < SIZE; k++) begin : g_element
    wire [7:0] field = x[16*k+7+:8];
    wire [7:0] exponent = field == 0 ? 8'd1 : field;
    wire [8:0] below_top = {1'b0, scale} + 9'd2 - {1'b0, exponent};
    // The value in eighths, and under them the bits that were shifted out.
    wire [19:0] aligned = {field != 0, x[16*k+:7], 12'd0} >> (below_top > 12 ? 4'd12 : below_top[3:0]);
    wire [6:0] sixteenths = {aligned[19:14], aligned[13:0] != 0};
    assign y[4*k+:4] = {
      x[16*k+15],
      sixteenths > 80 ? 3'd7 : sixteenths >= 56 ? 3'd6 : sixteenths > 40 ? 3'd5 : sixteenths >= 28 ? 3'd4
        : sixteenths > 20 ? 3'd3 : sixteenths >= 12 ? 3'd2 : sixteenths > 4 ? 3'd1 : 3'd0
    };
  end
endmodule
