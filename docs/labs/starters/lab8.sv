// f16 or bf16 to e5m2, e4m3 or i8, under three rounding modes. It has two stages and carries a tag.
module lab8 (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        valid_i,
    output logic        ready_o,
    input  logic [15:0] operand_i,
    input  logic        src_fmt_i,  // 0 f16, 1 bf16
    input  logic [ 1:0] dst_fmt_i,  // 0 e5m2, 1 e4m3, 2 i8
    input  logic [ 1:0] rm_i,       // 0 to nearest even, 1 toward zero, 2 up
    input  logic [ 3:0] tag_i,
    output logic        valid_o,
    input  logic        ready_i,
    output logic [15:0] result_o,   // with ones above the byte
    output logic [ 4:0] flags_o,    // invalid, 0, overflow, underflow, inexact
    output logic [ 3:0] tag_o
);
  // ---- Stage 1: unpack. The value is significand * 2^(exponent - 10) ----
  wire [7:0] field = src_fmt_i ? operand_i[14:7] : {3'd0, operand_i[14:10]};
  wire [9:0] mantissa = src_fmt_i ? {operand_i[6:0], 3'd0} : operand_i[9:0];
  wire is_special = field == (src_fmt_i ? 8'd255 : 8'd31);

  logic valid_q, sign_q, is_inf_q, is_nan_q;
  logic signed [9:0] exponent_q;
  logic [10:0] significand_q;
  logic [1:0] dst_fmt_q, rm_q;
  logic [3:0] tag_q;

  assign ready_o = !valid_o || ready_i;

  always_ff @(posedge clk_i) begin
    if (ready_o) begin
      sign_q <= operand_i[15];
      is_inf_q <= is_special && mantissa == 0;
      is_nan_q <= is_special && mantissa != 0;
      exponent_q <= (field == 0 ? 10'd1 : {2'd0, field}) - (src_fmt_i ? 10'd127 : 10'd15);
      significand_q <= {field != 0, mantissa};
      {dst_fmt_q, rm_q, tag_q} <= {dst_fmt_i, rm_i, tag_i};
    end
  end

  // ---- Stage 2: align, round and pack ----
  wire to_e4m3 = dst_fmt_q == 2'd1, to_integer = dst_fmt_q == 2'd2;
  wire signed [9:0] least_exponent = to_e4m3 ? -10'sd6 : -10'sd14;
  wire is_tiny = exponent_q < least_exponent || !significand_q[10];
  wire signed [9:0] binade = is_tiny ? least_exponent : exponent_q;
  wire signed [9:0] step = to_integer ? 10'sd0 : binade - (to_e4m3 ? 10'sd3 : 10'sd2);
  wire signed [9:0] shift = step - exponent_q + 10'sd10;
  wire [22:0] aligned = {significand_q, 12'd0} >> (shift > 10'sd12 ? 4'd12 : shift[3:0]);
  wire guard = aligned[11], sticky = aligned[10:0] != 0, inexact = guard || sticky;
  wire round_up = rm_q == 2'd0 ? guard && (sticky || aligned[12]) : rm_q == 2'd2 && !sign_q && inexact;
  wire [12:0] rounded = {2'd0, aligned[22:12]} + {12'd0, round_up};

  wire [12:0] magnitude = ({3'd0, binade - least_exponent} << (to_e4m3 ? 3 : 2)) + rounded;
  wire [6:0] largest = to_e4m3 ? 7'h7E : 7'h7B, beyond = largest + 7'd1;
  wire overflows = magnitude > {6'd0, largest};
  wire stays_finite = rm_i == 2'd1 || (rm_i == 2'd2 && sign_q);
  wire fits_integer = exponent_q < 10'sd8 && rounded <= 13'd128;

  logic [7:0] y;
  logic [4:0] flags;
  always_comb begin
    if (to_integer && fits_integer)
      {y, flags} = {sign_q ? -rounded[7:0] : rounded[7:0], 4'd0, inexact};
    else if (to_integer) {y, flags} = {is_nan_q ? 8'h00 : sign_q ? 8'h80 : 8'h7F, 5'h10};
    else if (is_nan_q) {y, flags} = {sign_q, to_e4m3 ? 7'h7F : 7'h7E, !significand_q[9], 4'd0};
    else if (is_inf_q) {y, flags} = {sign_q, beyond, to_e4m3, 4'd0};
    else if (overflows) {y, flags} = {sign_q, stays_finite ? largest : beyond, 5'h05};
    else {y, flags} = {sign_q, magnitude[6:0], 3'd0, is_tiny && guard, inexact};
  end

  always_ff @(posedge clk_i) begin
    if (ready_o) {result_o, flags_o, tag_o} <= {8'hFF, y, flags, tag_q};
    if (!rst_ni) {valid_o, valid_q} <= 2'b00;
    else if (ready_o) {valid_o, valid_q} <= {valid_q, valid_i};
  end
endmodule
