// The 63 conversion instructions that AMD documents for CDNA4, for one thread of a wave.
//
// cvt_cdna4_pkg has their table. They share one bank of 32 converters, and this module only
// decodes, hands each converter its element, and gathers the results:
//
//   src0, src1 --> select --+--> lanes 0 and 1: every format -------+--> gather --> dst
//                           +--> lanes 2 to 31: no fp8, bf8 or fp4 -+      ^
//   old -------------------------------------------------------------------+
//
// B3 to B5 mark assumed behaviour; the manual lists each assumption.
module cvt_cdna4 #(
  parameter integer DEPTH = 2
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          in_valid_i,
  output logic          in_ready_o,
  input  logic [5:0]    op_i,     // a row of cvt_cdna4_pkg::instruction
  input  logic [1023:0] src0_i,   // element 0 lowest, without gaps
  input  logic [511:0]  src1_i,   // the odd elements, when f32 is narrowed to nearest
  input  logic [31:0]   seed_i,
  input  logic [31:0]   scale_i,  // an f32, of which only the exponent counts
  input  logic [31:0]   old_i,    // what a result of 8 or 16 bits is merged into
  input  logic [2:0]    sel_i,    // the byte or half to read or write
  input  logic [1:0]    abs_i,    // bit i for element i; the scaled instructions have neither
  input  logic [1:0]    neg_i,
  input  logic          ovfl_i,   // MODE.FP16_OVFL
  output logic          out_valid_o,
  input  logic          out_ready_i,
  output logic [1023:0] dst_o     // zeros above the result
);

  localparam logic [2:0] CUTS     = cvt_pkg::cuts(DEPTH);
  localparam logic [2:0] TO_ROUND = CUTS & ~cvt_pkg::AFTER_ROUND;

  localparam logic [7:0] BITS_32 = 8'd1 << cvt_cdna4_pkg::F32;
  localparam logic [7:0] BITS_16 = (8'd1 << cvt_cdna4_pkg::F16) | (8'd1 << cvt_cdna4_pkg::BF16);
  localparam logic [7:0] BITS_8  = (8'd1 << cvt_cdna4_pkg::FP8) | (8'd1 << cvt_cdna4_pkg::BF8);
  localparam logic [7:0] BITS_6  = (8'd1 << cvt_cdna4_pkg::FP6) | (8'd1 << cvt_cdna4_pkg::BF6);
  localparam logic [7:0] BITS_4  = 8'd1 << cvt_cdna4_pkg::FP4;

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // ---- Decode ----

  logic       scaled;
  logic [1:0] shape, count;
  logic [2:0] to, from;

  assign {scaled, shape, count, to, from} = cvt_cdna4_pkg::instruction(op_i);

  wire widen       = shape == cvt_cdna4_pkg::WIDEN;
  wire stochastic  = shape == cvt_cdna4_pkg::RANDOM;
  wire single      = count == cvt_cdna4_pkg::X1;
  wire two_sources = shape == cvt_cdna4_pkg::NEAREST && BITS_32[from];
  wire modifiers   = !scaled && !BITS_8[from];

  wire saturate_overflow = ovfl_i && (!widen || to == cvt_cdna4_pkg::F16);  // B5
  wire saturate_inf      = ovfl_i && !widen && (stochastic || BITS_8[to]);  // B3

  // Widening multiplies by 2^(e - 127), and narrowing divides. The lanes add 255 - down.
  wire [7:0] e      = scaled ? scale_i[30:23] : 8'd127;
  wire [8:0] rebias = {2'd0, cvt_cdna4_pkg::bias(to)} - {2'd0, cvt_cdna4_pkg::bias(from)};
  wire [8:0] down   = (widen ? 9'd382 - 9'(e) : 9'd128 + 9'(e)) - rebias;
  wire       poison = &e;

  wire unused_scale = ^{scale_i[31], scale_i[22:0]};

  // ---- Select the short operands ----

  // Widening reads the byte or half of src0 that sel_i names.
  wire        reads_byte = BITS_4[from] || (BITS_8[from] && single);
  wire [1:0]  read_place = !widen ? 2'd0 : reads_byte ? sel_i[1:0] : {sel_i[0], 1'b0};
  wire [15:0] read_half  = read_place[1] ? src0_i[31:16] : src0_i[15:0];
  wire [15:0] field      = {read_half[15:8], read_place[0] ? read_half[15:8] : read_half[7:0]};

  // The bytes of the lowest word that take a result. The others are kept.
  wire writes_byte = BITS_4[to] || (BITS_8[to] && single);
  wire writes_half = single ? BITS_16[to] : BITS_8[to];
  wire high_half   = widen ? sel_i[2] : sel_i[0];
  wire step        = shape == cvt_cdna4_pkg::STEP;

  wire [3:0] written = step        ? 4'b0000
                     : writes_byte ? 4'b0001 << sel_i[1:0]
                     : writes_half ? (high_half ? 4'b1100 : 4'b0011)
                     :               4'b1111;

  wire [31:0] kept = step ? cvt_cdna4_pkg::next_seed(src0_i[31:0]) : old_i;

  logic [1:0]  late_count;
  logic [2:0]  late_to;
  logic [3:0]  late_written;
  logic [31:0] late_kept;

  cvt_delay #(.WIDTH(2 + 3 + 4 + 32), .CUTS(CUTS)) u_to_result (
    .clk_i, .load_i(load),
    .d_i({count,      to,      written,      kept}),
    .q_o({late_count, late_to, late_written, late_kept})
  );

  // ---- The random bits: as many as the mantissa loses (B4) ----

  wire [4:0] lost = cvt_cdna4_pkg::man_bits(from) - cvt_cdna4_pkg::man_bits(to);

  // One seed waits for the round section, where it is stepped for each lane.
  logic [31:0] late_seed;
  logic [4:0]  late_lost;

  cvt_delay #(.WIDTH(32 + 5), .CUTS(TO_ROUND)) u_to_round (
    .clk_i, .load_i(load), .d_i({seed_i, lost}), .q_o({late_seed, late_lost})
  );

  wire [21:0] random_mask = ~({22{1'b1}} >> late_lost);

  // ---- Convert ----

  logic [1023:0] words;  // the results side by side, at each width that 32 of them can have
  logic [511:0]  halves;
  logic [191:0]  sixes;

  for (genvar i = 0; i < 32; i++) begin : g_lane
    localparam logic       SHORT   = i < 2;  // it serves the instructions of one or two elements
    localparam logic [7:0] FORMATS = SHORT ? 8'hFF : BITS_32 | BITS_16 | BITS_6;

    logic [31:0] seed, y;

    if (i == 0) begin : g_first
      assign seed = late_seed;
    end else begin : g_next
      assign seed = cvt_cdna4_pkg::next_seed(g_lane[i-1].seed);
    end

    wire unused_seed = ^seed[9:0];

    wire [31:0] alternate = i % 2 == 0 ? src0_i[32*(i/2)+:32] : src1_i[32*(i/2)+:32];
    wire [31:0] word      = two_sources ? alternate : src0_i[32*i+:32];
    wire [15:0] half      = i == 0 ? field : src0_i[16*i+:16];

    // A lane ignores the bits above its code, so they need no multiplexer.
    wire [31:0] x = BITS_32[from]         ? word
                  : BITS_16[from]         ? {word[31:16], half}
                  : SHORT && BITS_8[from] ? {word[31:16], half[15:8], field[8*(i%2)+:8]}
                  : SHORT && BITS_4[from] ? {word[31:16], half[15:4], field[4*(i%2)+:4]}
                  :                         {word[31:16], half[15:6], src0_i[6*i+:6]};

    cvt_cdna4_lane #(.FORMATS(FORMATS), .CUTS(CUTS)) u_lane (
      .clk_i, .load_i(load), .x_i(x), .from_i(from), .to_i(to), .down_i(down), .poison_i(poison),
      .abs_i(SHORT && modifiers && abs_i[i%2]), .neg_i(SHORT && modifiers && neg_i[i%2]),
      .stochastic_i(stochastic), .late_random_i(seed[31:10] & random_mask),
      .saturate_overflow_i(saturate_overflow), .saturate_inf_i(saturate_inf), .y_o(y)
    );

    assign words[32*i+:32]  = y;
    assign halves[16*i+:16] = y[15:0];
    assign sixes[6*i+:6]    = y[5:0];
  end

  // ---- Gather ----

  // A short result is repeated through the word, so that it is there for any byte that takes it.
  wire        pair   = late_count == cvt_cdna4_pkg::X2;
  wire [31:0] first  = words[31:0];
  wire [31:0] second = pair ? words[63:32] : first;

  wire [31:0] repeated = BITS_32[late_to] ? first
                       : BITS_16[late_to] ? {second[15:0], first[15:0]}
                       : BITS_8[late_to]  ? {2{second[7:0], first[7:0]}}
                       :                    {4{second[3:0], first[3:0]}};

  logic [63:0] short_result;

  for (genvar b = 0; b < 4; b++) begin : g_byte
    assign short_result[8*b+:8] = late_written[b] ? repeated[8*b+:8] : late_kept[8*b+:8];
  end

  assign short_result[63:32] = pair && BITS_32[late_to] ? second : 32'd0;

  assign dst_o = late_count != cvt_cdna4_pkg::X32 ? 1024'(short_result)
               : BITS_32[late_to]                 ? words
               : BITS_16[late_to]                 ? 1024'(halves)
               :                                    1024'(sixes);

`ifdef FORMAL
  wire only_short_lanes = BITS_8[from] || BITS_8[to] || BITS_4[from] || BITS_4[to];

  always @* begin
    lanes_have_the_formats: assert (!(only_short_lanes && count == cvt_cdna4_pkg::X32));
    random_bits_fit:        assert (!stochastic || (lost >= 5'd1 && lost <= 5'd22));
  end
`endif

endmodule
