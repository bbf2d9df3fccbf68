// Sends a block to a design beat by beat, lowest elements first, and gathers its result.
//
// The pauses between beats come from the block's own handshake, which has nothing else to say
// meanwhile: a change in it makes a bubble or a stall. So whatever drives that handshake, a
// simulation or a proof, also drives them, and a steady handshake always gets on.
module cvtsim_beats #(
  parameter integer IN_BEATS   = 1,
  parameter integer OUT_BEATS  = 1,
  parameter integer REST       = 0,  // cycles between blocks, for a design that cannot refuse one
  parameter [0:0]   ON_FIRST   = 1,  // the beats that carry the scale: with both, every beat
  parameter [0:0]   ON_LAST    = 1,
  // The widths of one beat.
  parameter integer X_BITS     = 1,
  parameter integer SEED_BITS  = 1,
  parameter integer SCALE_BITS = 1,
  parameter integer HELD_BITS  = 1,  // inputs that stay the same through a block
  parameter integer Y_BITS     = 1,
  parameter integer SIDE_BITS  = 1   // the scale, and the outputs that come with it
) (
  input  wire                          clock,
  input  wire                          reset,

  input  wire                          block_in_valid,
  output wire                          block_in_ready,
  input  wire [IN_BEATS*X_BITS-1:0]    block_x,
  input  wire [IN_BEATS*SEED_BITS-1:0] block_seed,
  input  wire [SCALE_BITS-1:0]         block_scale,
  input  wire [HELD_BITS-1:0]          block_held,

  output wire                          in_valid,
  input  wire                          in_ready,
  output wire [X_BITS-1:0]             x,
  output wire [SEED_BITS-1:0]          seed,
  output wire [SCALE_BITS-1:0]         scale,
  output wire [HELD_BITS-1:0]          held,
  output wire                          in_first,
  output wire                          in_last,

  input  wire                          out_valid,
  output wire                          out_ready,
  input  wire [Y_BITS-1:0]             y,
  input  wire [SIDE_BITS-1:0]          side,
  input  wire                          out_first,
  input  wire                          out_last,

  output wire                          block_out_valid,
  input  wire                          block_out_ready,
  output wire [OUT_BEATS*Y_BITS-1:0]   block_y,
  output wire [SIDE_BITS-1:0]          block_side,
  // What gathering would hide. These come with the block in which it happened.
  output wire                          stalled_beat_changed,
  output wire                          side_changed,
  output wire                          first_is_wrong,
  output wire                          last_is_wrong
);

  localparam integer COUNT_BITS = 8;

  // ---- Sending ----

  logic                          sending_q, stands_q, level_q;
  logic [COUNT_BITS-1:0]         sent_q, rest_q;
  logic [IN_BEATS*X_BITS-1:0]    x_q;
  logic [IN_BEATS*SEED_BITS-1:0] seed_q;
  logic [SCALE_BITS-1:0]         scale_q;
  logic [HELD_BITS-1:0]          held_q;

  // The first beat goes straight through.
  wire [IN_BEATS*X_BITS-1:0]    x_left     = sending_q ? x_q : block_x;
  wire [IN_BEATS*SEED_BITS-1:0] seed_left  = sending_q ? seed_q : block_seed;
  wire [SCALE_BITS-1:0]         true_scale = sending_q ? scale_q : block_scale;

  wire starts       = block_in_valid && block_in_ready;
  wire level        = block_in_valid ^ block_out_ready;
  wire enters       = in_valid && in_ready;
  wire sends_first  = sent_q == 0;
  wire sends_last   = sent_q == COUNT_BITS'(IN_BEATS - 1);
  wire sends_scale  = ON_FIRST && (ON_LAST || sends_first) || ON_LAST && sends_last;
  wire has_bubble   = sending_q && !stands_q && level != level_q;

  assign block_in_ready = !sending_q && rest_q == 0;
  assign in_valid       = !reset && (sending_q || starts) && !has_bubble;

  // What the design must not read is other data, even if all operands are pinned.
  assign x        = in_valid ? x_left[X_BITS-1:0] : ~block_x[X_BITS-1:0];
  assign seed     = in_valid ? seed_left[SEED_BITS-1:0] : ~block_seed[SEED_BITS-1:0];
  assign in_first = in_valid ? sends_first : block_x[0];
  assign in_last  = in_valid ? sends_last : block_x[IN_BEATS*X_BITS-1];
  assign scale    = sends_scale && (in_valid || ON_FIRST && ON_LAST) ? true_scale : ~true_scale;
  assign held     = sending_q ? held_q : block_held;

  wire will_send = (sending_q || starts) && !(enters && sends_last);

  always @(posedge clock) begin
    x_q       <= enters ? x_left >> X_BITS : x_left;
    seed_q    <= enters ? seed_left >> SEED_BITS : seed_left;
    scale_q   <= true_scale;
    held_q    <= held;
    sending_q <= will_send;
    stands_q  <= in_valid && !in_ready;
    level_q   <= will_send && (enters || !in_valid) && level;
    if (enters) sent_q <= sends_last ? 0 : sent_q + 1'b1;
    if (enters && sends_last) rest_q <= COUNT_BITS'(REST);
    else if (rest_q != 0) rest_q <= rest_q - 1'b1;
    if (reset) {sending_q, stands_q, level_q, sent_q, rest_q} <= 0;
  end

  // ---- Gathering ----

  logic                        was_stalled_q, was_ready_q;
  logic [COUNT_BITS-1:0]       gathered_q;
  logic [15:0]                 blocks_inside_q;
  logic [OUT_BEATS*Y_BITS-1:0] y_q;
  logic [SIDE_BITS-1:0]        side_q;
  logic [3:0]                  faults_q;
  logic [Y_BITS+SIDE_BITS+1:0] shown_q;

  wire gets_first = gathered_q == 0;
  wire gets_last  = gathered_q == COUNT_BITS'(OUT_BEATS - 1);
  wire gets_side  = ON_FIRST && (ON_LAST || gets_first) || ON_LAST && gets_last;
  wire leaves     = out_valid && out_ready;
  wire is_stray   = blocks_inside_q == 0 && !starts;

  wire [Y_BITS+SIDE_BITS+1:0] shown = {out_first, out_last, gets_side ? side : SIDE_BITS'(0), y};

  // The last beat is the block's result, and stalls with it. For the others, a receiver that stays
  // unready is one that waits for valid.
  assign out_ready       = was_stalled_q ? block_out_ready == was_ready_q : block_out_ready;
  assign block_out_valid = out_valid && (gets_last || is_stray);
  assign block_y         = (OUT_BEATS*Y_BITS)'({y, y_q} >> Y_BITS);
  assign block_side      = gets_first || !ON_FIRST ? side : side_q;

  wire changes = was_stalled_q && (!out_valid || shown != shown_q);

  assign stalled_beat_changed = faults_q[0];
  assign side_changed         = faults_q[1] || ON_LAST && side != block_side;
  assign first_is_wrong       = faults_q[2] || out_first != gets_first;
  assign last_is_wrong        = faults_q[3] || out_last != gets_last;

  always @(posedge clock) begin
    shown_q         <= shown;
    was_stalled_q   <= out_valid && !out_ready && !gets_last;
    was_ready_q     <= out_valid && !out_ready && !gets_last && block_out_ready;
    blocks_inside_q <= blocks_inside_q + 16'(starts) - 16'(leaves && gets_last);
    faults_q[0]     <= faults_q[0] || changes;
    if (leaves) begin
      y_q           <= block_y;
      side_q        <= block_side;
      gathered_q    <= gathered_q + 1'b1;
      faults_q[3:1] <= {last_is_wrong, first_is_wrong, side_changed};
    end
    if (reset || leaves && gets_last) {gathered_q, faults_q} <= 0;
    if (reset) {was_stalled_q, was_ready_q, blocks_inside_q} <= 0;
  end

endmodule
