// Shows whole blocks and an e8m0 scale, for a design that works in beats or has a signed scale.
// cvtsim_inner is that design, wired to the fields of one beat.
module cvtsim_adapter #(
  parameter integer IN_BEATS     = 1,
  parameter integer OUT_BEATS    = 1,
  parameter integer REST         = 0,
  parameter [0:0]   ON_FIRST     = 1,
  parameter [0:0]   ON_LAST      = 1,
  parameter [0:0]   SIGNED_SCALE = 0,  // the design has k, in place of k + 127
  parameter integer NAN_SCALE    = 0,  // then, the k that stands for NaN
  // The widths that the design has.
  parameter integer X_BITS       = 1,
  parameter integer SEED_BITS    = 1,
  parameter integer SCALE_BITS   = 8,
  parameter integer TIE_BITS     = 1,
  parameter integer Y_BITS       = 1,
  parameter integer EXTRA_BITS   = 1   // under --expect
) (
  input  wire                          block_clock,
  input  wire                          block_reset,
  input  wire                          block_in_valid,
  input  wire                          block_out_ready,
  output wire                          block_in_ready,
  output wire                          block_out_valid,
  input  wire [IN_BEATS*X_BITS-1:0]    block_x,
  input  wire [IN_BEATS*SEED_BITS-1:0] block_seed,
  input  wire [7:0]                    block_scale_in,
  input  wire [31:0]                   block_tensor,
  input  wire [TIE_BITS-1:0]           block_ties,
  output wire [7:0]                    block_scale,
  output wire [OUT_BEATS*Y_BITS-1:0]   block_y,
  output wire [EXTRA_BITS-1:0]         expected_outputs,
  output wire                          scale_is_out_of_range,
  output wire                          stalled_beat_changes,
  output wire                          scale_or_tag_changes,
  output wire                          out_first_is_wrong,
  output wire                          out_last_is_wrong
);

  // ---- The scale ----

  localparam integer BIAS = 127;
  localparam [7:0]   NAN  = 8'hFF;

  wire [SCALE_BITS-1:0] own_scale, own_scale_in;

  assign own_scale_in = !SIGNED_SCALE         ? SCALE_BITS'(block_scale_in) :
                        block_scale_in == NAN ? SCALE_BITS'(NAN_SCALE) :
                                                SCALE_BITS'(block_scale_in) - SCALE_BITS'(BIAS);

  wire [31:0] k      = 32'({{32{own_scale[SCALE_BITS-1]}}, own_scale});
  wire [31:0] biased = k + BIAS;

  // Cut to a byte, a k out of range would look like another scale.
  assign scale_is_out_of_range = k != NAN_SCALE && biased >= 32'(NAN);
  assign block_scale           = !SIGNED_SCALE ? 8'(own_scale) : k == NAN_SCALE ? NAN : 8'(biased);

  // ---- The beats ----

  wire                  in_valid, in_ready, in_first, in_last;
  wire                  out_valid, out_ready, out_first, out_last;
  wire [X_BITS-1:0]     x;
  wire [SEED_BITS-1:0]  seed;
  wire [SCALE_BITS-1:0] scale_in, scale;
  wire [31:0]           tensor;
  wire [TIE_BITS-1:0]   ties;
  wire [Y_BITS-1:0]     y;
  wire [EXTRA_BITS-1:0] extra;

  if (IN_BEATS == 1 && OUT_BEATS == 1) begin : g_whole
    assign {in_valid, x, seed, scale_in} = {block_in_valid, block_x, block_seed, own_scale_in};
    assign {tensor, ties, in_first, in_last} = {block_tensor, block_ties, 2'b11};
    assign {out_ready, block_in_ready, block_out_valid} = {block_out_ready, in_ready, out_valid};
    assign {block_y, own_scale, expected_outputs} = {y, scale, extra};
    assign {stalled_beat_changes, scale_or_tag_changes} = 2'b00;
    assign {out_first_is_wrong, out_last_is_wrong} = {!out_first, !out_last};
  end else begin : g_beats
    cvtsim_beats #(
      .IN_BEATS(IN_BEATS), .OUT_BEATS(OUT_BEATS), .REST(REST), .ON_FIRST(ON_FIRST),
      .ON_LAST(ON_LAST), .X_BITS(X_BITS), .SEED_BITS(SEED_BITS), .SCALE_BITS(SCALE_BITS),
      .HELD_BITS(32 + TIE_BITS), .Y_BITS(Y_BITS), .SIDE_BITS(SCALE_BITS + EXTRA_BITS)
    ) beats (
      .clock(block_clock), .reset(block_reset),
      .block_in_valid, .block_in_ready, .block_x, .block_seed, .block_scale(own_scale_in),
      .block_held({block_tensor, block_ties}),
      .in_valid, .in_ready, .x, .seed, .scale(scale_in), .held({tensor, ties}), .in_first, .in_last,
      .out_valid, .out_ready, .y, .side({scale, extra}), .out_first, .out_last,
      .block_out_valid, .block_out_ready, .block_y, .block_side({own_scale, expected_outputs}),
      .stalled_beat_changed(stalled_beat_changes), .side_changed(scale_or_tag_changes),
      .first_is_wrong(out_first_is_wrong), .last_is_wrong(out_last_is_wrong)
    );
  end

  cvtsim_inner inner (
    .clock(block_clock), .reset(block_reset), .in_valid, .out_ready, .in_ready, .out_valid,
    .f0(x), .f1(seed), .f2(scale_in), .f3(tensor), .f4(in_first), .f5(in_last), .noise(ties),
    .f6(scale), .f7(y), .f8(out_first), .f9(out_last), .extra, .result_op(8'b0)
  );

endmodule
