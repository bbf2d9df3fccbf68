// Four bytes of cvt_ascend's register, which hold one f32 or two 16-bit elements.
//
// No data crosses from one pair to another, so the unit is 64 copies of this module. In its short
// format, the pair takes byte `part` of the four; two 8-bit codes take that byte of each half.
module cvt_ascend_pair #(
  parameter logic [2:0] CUTS = 3'b000
) (
  input  logic        clk_i,
  input  logic [2:0]  load_i,

  // With the operands:
  input  logic [31:0] src_i  /*verilator public_flat_rd*/,
  input  logic [3:0]  mask_i /*verilator public_flat_rd*/,
  input  logic        widen_i,  // these three are a row of cvt_ascend_pkg
  input  logic [1:0]  wide_i,
  input  logic [2:0]  short_i,
  input  logic [1:0]  part_i,
  input  logic [2:0]  round_i,  // these four as cvt_ascend_narrow takes them
  input  logic        hybrid_i,
  input  logic        sat_i,
  input  logic        keepnan_i,

  // With the result, delayed once for all pairs:
  input  logic        late_widen_i,
  input  logic [1:0]  late_wide_i,
  input  logic [2:0]  late_short_i,
  input  logic [1:0]  late_part_i,
  output logic [31:0] dst_o
);

  // This hint and the two on the ports let Verilator compile the module once, not 64 times.
  /*verilator no_inline_module*/

  wire fp4       = short_i == cvt_ascend_pkg::E1M2 || short_i == cvt_ascend_pkg::E2M1;
  wire e8m0      = short_i == cvt_ascend_pkg::E8M0;
  wire two_bytes = wide_i != cvt_ascend_pkg::F32 && !fp4;

  wire late_fp4  = late_short_i == cvt_ascend_pkg::E1M2 || late_short_i == cvt_ascend_pkg::E2M1;
  wire late_e8m0 = late_short_i == cvt_ascend_pkg::E8M0;
  wire late_f32  = late_wide_i == cvt_ascend_pkg::F32;

  logic [15:0] narrowed;  // a byte for each element
  logic [47:0] widened;   // 32 bits for element 0, and 16 for element 1

  for (genvar i = 0; i < 2; i++) begin : g_element
    localparam integer WIDTH = i == 0 ? 32 : 16;

    // The mask bit of an element's first source byte gates it, and fp4 pairs share one (A8).
    // Widening e8m0 also needs the bit of its first result byte.
    wire       upper  = two_bytes && i == 1;
    wire [1:0] place  = !widen_i ? {upper, 1'b0} : two_bytes ? {upper, part_i[0]} : part_i;
    wire       active = mask_i[place] && (!e8m0 || mask_i[2*i]);

    // Widening is short, so its code waits here and is converted after the last register. So does
    // a bf16's exponent field, which is already its e8m0 (A11).
    wire [7:0] source = src_i[{place, 3'b000}+:8];
    wire [7:0] code   = !widen_i      ? src_i[16*i+7+:8]
                      : fp4 && i == 1 ? {source[7:4], source[7:4]}
                      :                 source;

    logic             late_active;
    logic [7:0]       late_code, rounded;
    logic [WIDTH-1:0] exact;

    cvt_delay #(.WIDTH(1 + 8), .CUTS(CUTS)) u_to_result (
      .clk_i, .load_i, .d_i({active, code}), .q_o({late_active, late_code})
    );

    cvt_ascend_narrow #(.WIDTH(WIDTH), .CUTS(CUTS)) u_narrow (
      .clk_i, .load_i, .x_i(src_i[16*i+:WIDTH]), .wide_i, .short_i, .round_i, .hybrid_i, .sat_i,
      .keepnan_i, .y_o(rounded)
    );

    cvt_ascend_widen #(.WIDTH(WIDTH)) u_widen (
      .x_i(late_code), .short_i(late_short_i), .wide_i(late_wide_i), .y_o(exact)
    );

    assign narrowed[8*i+:8]     = !late_active ? '0 : late_e8m0 ? late_code : rounded;
    assign widened[32*i+:WIDTH] = !late_active ? '0 : exact;
  end

  wire [7:0] one_byte = late_fp4 ? {narrowed[11:8], narrowed[3:0]} : narrowed[7:0];

  assign dst_o = late_widen_i         ? (late_f32 ? widened[31:0] : {widened[47:32], widened[15:0]})
               : late_f32 || late_fp4 ? {24'd0, one_byte} << {late_part_i, 3'b000}
               : late_part_i[0]       ? {narrowed[15:8], 8'd0, narrowed[7:0], 8'd0}
               :                        {8'd0, narrowed[15:8], 8'd0, narrowed[7:0]};

endmodule
