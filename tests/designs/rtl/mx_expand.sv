// An MX dequantiser, from four e2m1 elements to bf16, that cannot be stalled. A block comes in two
// beats, the first with a signed k, and leaves in four.
module mx_expand (
  input  logic        clk,
  input  logic        rst,
  input  logic        in_valid,
  input  logic        in_start,
  input  logic [7:0]  in_codes,
  input  logic [9:0]  in_scale,
  output logic        out_valid,
  output logic        out_start,
  output logic [15:0] out_value
);
  logic [7:0]  first_codes;
  logic [9:0]  first_k, k;
  logic [15:0] codes;
  logic [3:0]  left;

  wire [9:0] biased   = k + 10'd126 + 10'(codes[2:1]);
  wire [7:0] digits   = {1'b1, codes[0] && codes[2:1] != 0, 6'b0};
  wire       is_tiny  = biased[9] || biased == 0;
  wire [14:0] magnitude = codes[2:0] == 0 ? 15'd0 :
                          is_tiny         ? 15'(digits) >> (10'd1 - biased) :
                          biased >= 255   ? 15'h7F80 : {biased[7:0], digits[6:0]};

  assign out_value = k == 10'h200 ? 16'hFFC1 : {codes[3], magnitude};
  assign out_valid = left[0];
  assign out_start = left[3];

  always_ff @(posedge clk) begin
    {codes, left} <= {codes >> 4, left >> 1};
    if (in_valid && in_start) {first_codes, first_k} <= {in_codes, in_scale};
    if (in_valid && !in_start) {codes, k, left} <= {in_codes, first_codes, first_k, 4'b1111};
    if (rst) left <= 4'b0;
  end
endmodule
