// Narrows bfloat16 or a 16-bit integer to e4m3fnuz or e5m2fnuz, in three stages that never stall.
module lab8 (
  input  logic        clk,
  input  logic        rst,
  input  logic        start_i,
  input  logic [15:0] a_i,
  input  logic [1:0]  op_i,      // bit 1: from i16, not bf16; bit 0: to e5m2fnuz, not e4m3fnuz
  input  logic [1:0]  mode_i,    // 0 toward zero; 2 nearest, ties to even; 3 nearest, ties away
  input  logic        clamp_i,   // an overflow gives the largest value, not NaN
  input  logic [4:0]  rd_i,      // the register that is to get the result
  output logic        done_o,
  output logic [7:0]  code_o,
  output logic [3:0]  status_o,  // from bit 3 down: inexact, underflow, overflow, invalid
  output logic [4:0]  rd_o       // rd_i, beside its result
);

  // ---- Unpack: the value is significand x 2^(exponent - 15) ----

  function automatic logic [3:0] leading_one(input logic [15:0] bits);
    leading_one = 4'd0;
    for (int i = 0; i < 16; i++) if (bits[i]) leading_one = 4'(i);
  endfunction

  wire [15:0] size = {1'b0, a_i[15] ? -a_i[14:0] : a_i[14:0]};
  wire [3:0]  top  = leading_one(size);

  // A name that ends in 1 or 2 is a register after that stage.
  logic              busy1, sign1, special1, quiet1, e5m2_1, clamp1;
  logic [1:0]        mode1;
  logic [4:0]        rd1;
  logic signed [8:0] exponent1;
  logic [15:0]       significand1;

  always_ff @(posedge clk) begin
    exponent1    <= op_i[1] ? {5'd0, top} : {1'b0, a_i[14:7]} - 9'd127;
    significand1 <= op_i[1] ? size << (4'd15 - top) : {a_i[14:7] != 0, a_i[6:0], 8'd0};
    special1     <= !op_i[1] && &a_i[14:7];
    {sign1, quiet1, e5m2_1, mode1, clamp1, rd1} <= {a_i[15], a_i[6], op_i[0], mode_i, clamp_i, rd_i};
  end

  // ---- Align ----

  wire signed [8:0] field   = exponent1 + (e5m2_1 ? 9'sd16 : 9'sd8);
  wire              tiny    = field < 9'sd1 || !significand1[15];
  wire [8:0]        below   = tiny ? 9'd1 - field : 9'd0;
  wire [2:0]        places  = (below > 9'd4 ? 3'd4 : below[2:0]) + {2'd0, e5m2_1};
  wire [21:0]       aligned = {significand1, 6'd0} >> places;
  wire [10:0]       binades = tiny ? 11'd0 : {2'd0, field} - 11'd1;

  logic        busy2, sign2, special2, quiet2, tiny2, guard2, sticky2;
  logic [1:0]  mode2;
  logic [4:0]  rd2;
  logic [10:0] truncated2;

  always_ff @(posedge clk) begin
    truncated2 <= (binades << (e5m2_1 ? 2 : 3)) + {7'd0, aligned[21:18]};
    {tiny2, guard2, sticky2} <= {tiny, aligned[17], |aligned[16:0]};
    {sign2, special2, quiet2, mode2, rd2} <= {sign1, special1, quiet1, mode1, rd1};
  end

  // ---- Round and pack ----

  wire        round_up  = mode2[1] && guard2 && (mode2[0] || sticky2 || truncated2[0]);
  wire [10:0] magnitude = truncated2 + {10'd0, round_up};
  wire        inexact   = guard2 || sticky2;
  wire [7:0]  too_large = clamp1 || !mode2[1] ? {sign2, 7'h7F} : 8'h80;
  wire [7:0]  in_range  = {sign2 && magnitude != 0, magnitude[6:0]};

  always_ff @(posedge clk) begin
    if (special2)                {code_o, status_o} <= {8'h80, 3'b000, !quiet2};
    else if (magnitude > 11'h7F) {code_o, status_o} <= {too_large, 4'b1010};
    else                         {code_o, status_o} <= {in_range, inexact, tiny2 && inexact, 2'b00};
    rd_o <= rd2;
    {done_o, busy2, busy1} <= rst ? 3'b000 : {busy2, busy1, start_i};
  end

endmodule
