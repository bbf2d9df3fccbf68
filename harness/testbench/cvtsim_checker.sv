// Drives a design through its handshake with the vectors of a file, and checks its results.
// It calls $fatal at the first thing that is wrong, and sets `done` if nothing is.
//
// A line of the file is KIND_INPUTS_OUTPUTS_MASK in hex, and a comment that explains it:
//
//   KIND 1  a vector: under the mask, the design's outputs must equal OUTPUTS
//   KIND 2  for the vector above, the outputs under the mask may be 0 or 1, as in "any NaN"
//   KIND 3  for the vector above, they must not all equal OUTPUTS, which would make that NaN an Inf
module cvtsim_checker #(
  parameter         FILE          = "vectors.memh",
  parameter integer LINES         = 1,
  parameter integer INPUT_BITS    = 1,
  parameter integer OUTPUT_BITS   = 1,
  // The signals that the design has.
  parameter [0:0]   HAS_RESET     = 0,
  parameter [0:0]   HAS_IN_VALID  = 0,
  parameter [0:0]   HAS_IN_READY  = 0,
  parameter [0:0]   HAS_OUT_VALID = 0,
  parameter [0:0]   HAS_OUT_READY = 0,
  // What it promises.
  parameter integer LATENCY       = 0,
  parameter [0:0]   TIMED         = 0,  // a lone vector takes just LATENCY cycles
  parameter [0:0]   PREDICTED     = 0,  // ready and valid are those of LATENCY stages
  parameter [0:0]   LOOSE         = 0,  // a stalled result may change, or be withdrawn
  parameter [0:0]   BUSY_RESET    = 0,  // a reset may come whatever the handshake is doing
  parameter integer RESET_CYCLES  = 1,  // with no reset, those in which it runs empty
  parameter [31:0]  SEED          = 1   // of the bubbles, stalls and resets; not 0
) (
  output logic                   clock,
  output logic                   reset,
  output logic                   in_valid,
  input  wire                    in_ready,
  output logic [INPUT_BITS-1:0]  inputs,
  input  wire                    out_valid,
  output logic                   out_ready,
  input  wire  [OUTPUT_BITS-1:0] outputs,
  // When `differs` rises, these two hold the outputs that are checked, and zeros.
  output logic                   differs,
  output logic [OUTPUT_BITS-1:0] expected,
  output logic [OUTPUT_BITS-1:0] seen,
  output logic                   done
);

  localparam integer HALF_PERIOD      = 500;    // long enough for a design's own delays
  localparam integer PATIENCE         = 10000;  // cycles with no result
  localparam integer IDLE_AFTER_RESET = 4;
  localparam integer QUIET_CYCLES     = 16;     // at the end, for a result that comes twice
  localparam integer STRETCH          = 32;     // cycles with the same odds of bubbles and stalls

  // ---- The file ----

  localparam [3:0] VECTOR = 1, FREE = 2, FORBIDDEN = 3;

  localparam integer OUTPUTS_AT = (OUTPUT_BITS + 3) / 4 * 4;
  localparam integer INPUTS_AT  = 2 * OUTPUTS_AT;
  localparam integer KIND_AT    = INPUTS_AT + (INPUT_BITS + 3) / 4 * 4;

  logic [KIND_AT+3:0] lines[0:LINES-1];
  integer             line_of[0:LINES];  // each vector's, and then LINES
  integer             count;

  function automatic logic is_unknown(input logic value);
    is_unknown = value !== 1'b0 && value !== 1'b1;
  endfunction

  // $readmemh goes on after a file that is missing or short. A line that is cut has KIND 0.
  task read_file;
    integer     file, line;
    logic [3:0] kind;
    file = $fopen(FILE, "r");
    if (file == 0) $fatal(1, "FAIL: cannot open %0s; run the bench from its own folder", FILE);
    $fclose(file);
    for (line = 0; line < LINES; line = line + 1) lines[line] = 0;
    $readmemh(FILE, lines);
    count = 0;
    for (line = 0; line < LINES; line = line + 1) begin
      kind = lines[line][KIND_AT+:4];
      if (is_unknown(^lines[line]) || kind < VECTOR || kind > (line == 0 ? VECTOR : FORBIDDEN))
        $fatal(1, "FAIL: %0s is short or damaged at line %0d of %0d", FILE, line + 1, LINES);
      line_of[count] = line;
      if (kind == VECTOR) count = count + 1;
    end
    line_of[count] = LINES;
  endtask

  task print_comment(input integer line);
    integer file, character, at, slashes;
    file      = $fopen(FILE, "r");
    at        = 0;
    slashes   = 0;
    character = 0;
    $write("%0s:%0d:", FILE, line + 1);
    while (at <= line && character != -1) begin
      character = $fgetc(file);
      if (slashes == 2 && character != -1) $write("%c", character[7:0]);
      else if (at == line && character[7:0] == "/") slashes = slashes + 1;
      if (character[7:0] == "\n") at = at + 1;
    end
    $fclose(file);
  endtask

  // ---- Where the stream stands ----

  integer cycle, sent, received;
  integer waited;             // cycles since the last result
  integer lone_since;         // the cycle on which an empty design took a vector, or -1
  integer received_at_reset;  // -1 before the first reset in mid-stream
  logic   is_offering;        // an offer stands until it is taken
  logic   was_stalled;        // the result now due has shown, and was not taken
  logic   is_awaiting;        // out_ready stays low until out_valid shows
  logic   has_awaited;
  logic   accepts, answers;   // on this cycle: a vector enters, and a result shows

  logic [OUTPUT_BITS-1:0] stalled_outputs;
  logic [LATENCY:0]       full;  // the predicted stages; 0 is the last

  // The delay lets `tb` name the outputs that differ.
  task fail(input [8*64-1:0] what);
    print_comment(line_of[received < count ? received : count - 1]);
    #1 $fatal(1, "FAIL: %0s, on cycle %0d", what, cycle);
  endtask

  // The vectors in flight are gone, and are sent again.
  task forget_vectors;
    sent        = received;
    lone_since  = -1;
    is_offering = 0;
    was_stalled = 0;
    is_awaiting = 0;
    full        = 0;
  endtask

  // ---- Checks ----

  task check_result;
    integer                 line;
    logic [OUTPUT_BITS-1:0] exact, checked, mask;
    logic                   is_forbidden;
    exact        = lines[line_of[received]][0+:OUTPUT_BITS];
    checked      = exact;
    is_forbidden = 0;
    for (line = line_of[received] + 1; line < line_of[received+1]; line = line + 1) begin
      mask = lines[line][0+:OUTPUT_BITS];
      if (lines[line][KIND_AT+:4] == FREE) checked = checked | mask;
      else is_forbidden |= ((outputs ^ lines[line][OUTPUTS_AT+:OUTPUT_BITS]) & mask) === 0;
    end
    expected = lines[line_of[received]][OUTPUTS_AT+:OUTPUT_BITS] & checked;
    seen     = outputs & checked;
    if (!is_forbidden && !is_unknown(^seen)) expected = expected & exact | seen & ~exact;
    differs = seen !== expected;
    if (is_unknown(^seen)) fail("a result holds x or z");
    if (was_stalled && !LOOSE && seen !== stalled_outputs)
      fail("the result changed while it was stalled");
    if (differs) fail("a result differs");
    stalled_outputs = seen;
  endtask

  // A stage is ready when it is empty or the next is ready. The input counts as one more stage.
  task check_prediction;
    logic [LATENCY:0] valid, held;
    logic             is_ready;
    valid          = full;
    valid[LATENCY] = in_valid;
    held           = out_ready ? 0 : full & ~(full + 1'b1);
    is_ready       = out_ready || held != {(LATENCY + 1){1'b1}} >> 1;
    full           = held | (valid & ~held) >> 1;
    accepts        = in_valid && is_ready;
    answers        = valid[0];
    if (HAS_IN_READY && in_ready !== is_ready) fail("in_ready is not what the latency makes it");
    if (HAS_OUT_VALID && out_valid !== answers) fail("out_valid is not what the latency makes it");
  endtask

  task check_order;
    logic is_early;  // a result may show before its operands are taken, but not leave
    is_early = received == sent && !out_ready;
    accepts  = in_valid && in_ready;
    answers  = out_valid && !(is_early && LOOSE);
    if (was_stalled && !out_valid && !LOOSE) fail("out_valid fell before the result was taken");
    if (answers && received == sent && !(is_early ? in_valid : accepts))
      fail("a result came out with no operation outstanding");
    if (accepts && sent == received) lone_since = cycle;
    if (!out_ready) lone_since = -1;
    if (answers && lone_since >= 0 && TIMED && cycle - lone_since != LATENCY)
      fail("a lone vector did not take just the latency");
    if (answers) lone_since = -1;
    if (waited > PATIENCE && is_awaiting)
      fail("out_valid waits for out_ready, or a result was lost");
    if (waited > PATIENCE && sent > received) fail("a result was lost");
    if (waited > PATIENCE && received < count) fail("in_ready stays 0");
  endtask

  // ---- One cycle ----

  // Xorshift, so that all simulators draw the same numbers.
  logic [31:0] state;

  task draw;
    state = state ^ state << 13;
    state = state ^ state >> 17;
    state = state ^ state << 5;
  endtask

  // With no offer, the inputs are those of any vector.
  task settle(input logic resets, input logic offers, input logic takes);
    draw;
    #1;
    reset     = resets;
    in_valid  = offers;
    out_ready = takes;
    inputs    = lines[line_of[offers ? sent : (state >> 1) % count]][INPUTS_AT+:INPUT_BITS];
    #(HALF_PERIOD - 1);
  endtask

  task take_edge;
    clock = 1;
    #HALF_PERIOD clock = 0;
    cycle = cycle + 1;
  endtask

  task reset_design(input logic takes, input integer idle_cycles);
    repeat (RESET_CYCLES) begin
      settle(1, 0, takes || !HAS_RESET);
      take_edge;
    end
    repeat (BUSY_RESET ? 0 : idle_cycles) begin
      settle(0, 0, !HAS_RESET);
      if (HAS_RESET && HAS_OUT_VALID && out_valid !== 1'b0)
        fail("out_valid is not 0 after a reset");
      take_edge;
    end
    forget_vectors;
  endtask

  task run_cycle(input logic resets, input logic offers, input logic takes);
    settle(resets, offers, takes);
    if (is_unknown(in_ready)) fail("in_ready is x or z");
    if (is_unknown(out_valid)) fail("out_valid is x or z");
    if (PREDICTED) check_prediction;
    else check_order;
    if (answers && (takes || !LOOSE)) check_result;
    if (accepts) sent = sent + 1;
    if (answers && takes) received = received + 1;
    waited      = answers && takes ? 0 : waited + 1;
    is_offering = offers && !accepts;
    is_awaiting = is_awaiting && !answers;
    was_stalled = answers && !takes;
    take_edge;
    if (resets) forget_vectors;
  endtask

  // ---- Bubbles, stalls and resets ----

  // Out of four. They change with each stretch, so that pipelines both run dry and fill right up.
  logic [1:0] bubble_odds, stall_odds;

  task run_random_cycle;
    logic offers, takes, resets, may_await;
    draw;
    if (cycle % STRETCH == 0) {bubble_odds, stall_odds} = state[31] ? state[30:27] : 4'b0;
    offers = (state[1:0] >= bubble_odds || is_offering || !HAS_IN_VALID) && sent < count;
    takes  = state[3:2] >= stall_odds || !HAS_OUT_READY;

    // A receiver may wait for valid before it gives ready.
    may_await = HAS_OUT_READY && !LOOSE && !PREDICTED && (is_offering || sent > received);
    if (may_await && (state[9:4] == 0 || !has_awaited)) {is_awaiting, has_awaited} = 2'b11;

    // Even a short run gets a reset with vectors in flight. Two resets have a result between them.
    resets = state[17:10] == 0 || (received_at_reset < 0 && 2 * sent >= count && sent > received);
    resets = resets && HAS_RESET && received != received_at_reset && !is_awaiting;

    if (is_awaiting) run_cycle(0, is_offering, 0);
    else if (resets && !BUSY_RESET) reset_design(takes, IDLE_AFTER_RESET);
    else run_cycle(resets, offers, takes);
    if (resets) received_at_reset = received;
  endtask

  initial begin
    {clock, reset, in_valid, out_ready, differs, done, has_awaited} = 0;
    {cycle, sent, received, waited, bubble_odds, stall_odds}        = 0;
    received_at_reset = -1;
    state             = SEED;
    read_file;
    inputs = lines[0][INPUTS_AT+:INPUT_BITS];
    reset_design(0, IDLE_AFTER_RESET + LATENCY);
    while (received < count) run_random_cycle;
    repeat (HAS_OUT_VALID ? QUIET_CYCLES + LATENCY : 0) run_cycle(0, 0, 1);
    done = 1;
  end

endmodule
