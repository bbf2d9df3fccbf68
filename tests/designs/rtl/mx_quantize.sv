// Four bf16 values to an MX block of e2m1, under the default rules. The other MX designs hold it.
module mx_quantize (
  input  logic [63:0] x,
  output logic [7:0]  scale,
  output logic [15:0] y
);
  function automatic logic [7:0] larger(input logic [7:0] a, input logic [7:0] b);
    larger = a > b ? a : b;
  endfunction

  wire [7:0] top = larger(larger(x[14:7], x[30:23]), larger(x[46:39], x[62:55]));
  assign scale = top == 8'hFF ? 8'hFF : larger(top, 8'd2) - 8'd2;

  for (genvar i = 0; i < 4; i++) begin : g_element
    wire [7:0]  exponent = x[16*i+7+:8];
    wire [7:0]  shift    = larger(top, 8'd2) - larger(exponent, 8'd1);
    wire [15:0] value    = {exponent != 0, x[16*i+:7], 8'h00} >> shift;  // 2000 is 1.0
    wire [2:0]  code     = value > 16'hA000 ? 3'd7 : value >= 16'h7000 ? 3'd6 :
                           value > 16'h5000 ? 3'd5 : value >= 16'h3800 ? 3'd4 :
                           value > 16'h2800 ? 3'd3 : value >= 16'h1800 ? 3'd2 :
                           value > 16'h0800 ? 3'd1 : 3'd0;
    assign y[4*i+:4] = top == 8'hFF ? 4'd0 : {x[16*i+15], code};
  end
endmodule
