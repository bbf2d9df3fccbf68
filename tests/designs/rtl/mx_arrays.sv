// An MX quantiser with unpacked ports, one ascending and one descending, and a signed scale.
module mx_arrays (
  input  logic              clk,
  input  logic       [15:0] values[4],
  output logic       [3:0]  codes [4:1],
  output logic signed [7:0] shared_exponent
);
  logic [7:0]  scale;
  logic [15:0] y;
  mx_quantize core (.x({values[3], values[2], values[1], values[0]}), .scale, .y);

  always_ff @(posedge clk) begin
    for (int i = 0; i < 4; i++) codes[i+1] <= y[4*i+:4];
    shared_exponent <= scale - 8'd127;
  end
endmodule
