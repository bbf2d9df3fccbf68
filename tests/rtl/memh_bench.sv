// Checks cvt_cdna3 or cvt_ascend against a $readmemh vector file, in any simulator.
//
// The file is named by +vectors=FILE. docs/files.md gives its layout.
module memh_bench #(
  parameter         UNIT  = "cdna3",  // or "ascend"
  parameter integer OP    = -1,       // an op's number, or -1 for the unit's mixed stream
  parameter integer COUNT = 0,        // the number of vectors in the file
  parameter integer DEPTH = 2
);

  localparam logic CDNA3  = 64'(UNIT) == 64'("cdna3");
  localparam logic ASCEND = 64'(UNIT) == 64'("ascend");
  localparam logic MIXED  = OP == -1;

  localparam integer UNIT_ID = ASCEND ? cvt_pkg::UNIT_ASCEND : cvt_pkg::UNIT_CDNA3;
  localparam integer OP_BITS = cvt_pkg::op_bits(UNIT_ID);

  // ---- A vector's layout ----

  // Fields are numbered from the end of a vector, as in cvt_pkg::op_fields, up to the op.
  localparam integer FIRST_OPERAND = ASCEND ? 1 : 2;
  localparam integer OP_FIELD      = ASCEND ? 8 : 9;

  // Sets of fields: those of a mixed vector, and those of the file.
  localparam logic [9:0] ALL     = '1;
  localparam logic [9:0] IN_FILE = MIXED ? ALL : {1'b0, cvt_pkg::op_fields(UNIT_ID, OP)};

  // Every field is whole hex digits.
  function automatic integer field_bits(input integer field);
    if (field == OP_FIELD) field_bits = (OP_BITS + 3) / 4 * 4;
    else if (ASCEND) field_bits = field == 0 || field == 7 ? 2048 : field == 6 ? 256 : 4;
    else field_bits = field >= 2 && field <= 5 ? 4 : 32;
  endfunction

  function automatic integer bits_below(input integer field, input logic [9:0] present);
    integer f;
    bits_below = 0;
    for (f = 0; f < field; f = f + 1) if (present[f]) bits_below = bits_below + field_bits(f);
  endfunction

  // An op that the unit lacks has no fields. The floor lets it elaborate, to be refused by name.
  localparam integer DST    = bits_below(FIRST_OPERAND, ALL);
  localparam integer RESULT = cvt_pkg::greater(bits_below(FIRST_OPERAND, IN_FILE), 1);
  localparam integer WORD   = cvt_pkg::greater(bits_below(OP_FIELD + 1, IN_FILE), 2);

  localparam integer PATIENCE = 16;  // cycles without a result before the unit counts as stuck

  logic [WORD-1:0] vectors[0:(COUNT > 0 ? COUNT : 1)-1];

  logic   clk, rst_n;
  integer cycle, sent, received, waited;

  // ---- Read the file ----

  // $readmemh accepts a missing or short file and words of the wrong length, so look first.
  task automatic check_file(input string path);
    integer file, character, digits, words;
    logic   comment;
    file = $fopen(path, "r");
    if (file == 0) $fatal(1, "cannot open %s", path);
    character = 0;
    digits    = 0;
    words     = 0;
    comment   = 1'b0;
    while (character != -1) begin
      character = $fgetc(file);
      if (character == -1 || character[7:0] == "\n") begin
        if (digits != 0) words = words + 1;
        if (digits != 0 && digits != WORD / 4)
          $fatal(1, "%s: vector %0d has %0d digits, not %0d", path, words, digits, WORD / 4);
        digits  = 0;
        comment = 1'b0;
      end else if (comment || character[7:0] == "/") begin
        comment = 1'b1;
      end else if (is_hex(character[7:0])) begin
        digits = digits + 1;
      end else if (character[7:0] > " " && character[7:0] != "_") begin
        $fatal(1, "%s: '%c' in vector %0d is not hex", path, character[7:0], words + 1);
      end
    end
    $fclose(file);
    if (words == 0) $fatal(1, "%s holds no vectors", path);
    if (words != COUNT) $fatal(1, "%s holds %0d vectors, but COUNT is %0d", path, words, COUNT);
  endtask

  function automatic logic is_hex(input logic [7:0] c);
    is_hex = (c >= "0" && c <= "9") || (c >= "A" && c <= "F") || (c >= "a" && c <= "f");
  endfunction

  string vector_path;

  initial begin
    if (!CDNA3 && !ASCEND) $fatal(1, "UNIT must be \"cdna3\" or \"ascend\"");
    if (IN_FILE == '0) $fatal(1, "the unit has no op %0d", OP);
    if (!$value$plusargs("vectors=%s", vector_path)) $fatal(1, "name a file with +vectors=FILE");
    check_file(vector_path);
    $readmemh(vector_path, vectors);
    rst_n = 1'b0;
    clk   = 1'b0;
    forever begin
      #1 clk = 1'b1;
      #1 clk = 1'b0;
      rst_n = 1'b1;
    end
  end

  // ---- Drive the unit ----

  logic           in_ready, out_valid;
  logic [DST-1:0] dst;

  // Pauses of co-prime periods on both sides exercise bubbles and stalls.
  wire in_valid  = rst_n && sent < COUNT && cycle % 11 != 0;
  wire out_ready = cycle % 7 != 0;

  wire [WORD-1:RESULT] next = vectors[sent < COUNT ? sent : 0][WORD-1:RESULT];

  // One op's vector becomes a mixed one, with 0 for each operand that the op lacks.
  wire [bits_below(OP_FIELD+1, ALL)-1:DST] operands;

  for (genvar f = FIRST_OPERAND; f <= OP_FIELD; f++) begin : g_field
    localparam integer BITS = field_bits(f);
    localparam integer FROM = bits_below(f, IN_FILE);
    localparam integer TO   = bits_below(f, ALL);

    if (IN_FILE[f]) begin : g_read
      assign operands[TO+:BITS] = next[FROM+:BITS];
    end else begin : g_filled
      assign operands[TO+:BITS] = f == OP_FIELD ? BITS'(OP) : '0;
    end
  end

  logic [field_bits(OP_FIELD)-1:0] op;

  if (ASCEND) begin : g_ascend
    logic [2047:0] src;
    logic [255:0]  mask;
    logic [3:0]    part, round, sat, keepnan, hybrid;

    assign {op, src, mask, part, round, sat, keepnan, hybrid} = operands;

    wire unused_padding = ^{op, part[3:2], round[3], sat[3:1], keepnan[3:1], hybrid[3:1]};

    cvt_ascend #(.DEPTH(DEPTH)) u_unit (
      .clk_i(clk), .rst_ni(rst_n), .in_valid_i(in_valid), .in_ready_o(in_ready),
      .op_i(op[OP_BITS-1:0]), .src_i(src), .mask_i(mask), .part_i(part[1:0]), .round_i(round[2:0]),
      .sat_i(sat[0]), .keepnan_i(keepnan[0]), .hybrid_i(hybrid[0]),
      .out_valid_o(out_valid), .out_ready_i(out_ready), .dst_o(dst)
    );
  end else begin : g_cdna3
    logic [31:0] src0, src1, old;
    logic [3:0]  sel, abs, neg, ovfl;

    assign {op, src0, src1, old, sel, abs, neg, ovfl} = operands;

    wire unused_padding = ^{op, sel[3:2], abs[3:2], neg[3:2], ovfl[3:1]};

    cvt_cdna3 #(.DEPTH(DEPTH)) u_unit (
      .clk_i(clk), .rst_ni(rst_n), .in_valid_i(in_valid), .in_ready_o(in_ready),
      .op_i(op[OP_BITS-1:0]), .src0_i(src0), .src1_i(src1), .old_i(old), .sel_i(sel[1:0]),
      .abs_i(abs[1:0]), .neg_i(neg[1:0]), .ovfl_i(ovfl[0]),
      .out_valid_o(out_valid), .out_ready_i(out_ready), .dst_o(dst)
    );
  end

  // ---- Check the results, which come in order ----

  wire [WORD-1:0] due      = vectors[received < COUNT ? received : 0];
  wire [DST-1:0]  expected = DST'(due[RESULT-1:0]);

  wire accepted = in_valid && in_ready;

  always @(posedge clk) begin
    if (!rst_n) begin
      {cycle, sent, received, waited} <= '0;
    end else begin
      cycle  <= cycle + 1;
      waited <= waited + 1;
      if (accepted) sent <= sent + 1;

      if (out_ready && out_valid !== 1'b0) begin
        if (out_valid !== 1'b1) $fatal(1, "out_valid_o is unknown");
        if (received == sent && !accepted) $fatal(1, "a result came with no vector in flight");
        if (dst !== expected) begin
          $display("operands %h", due[WORD-1:RESULT]);
          $display("expected %h", expected);
          $display("seen     %h", dst);
          $fatal(1, "vector %0d of %0d differs", received + 1, COUNT);
        end
        received <= received + 1;
        waited   <= 0;
      end

      // The same wait at the end catches a surplus result.
      if (waited == PATIENCE) begin
        if (received != COUNT) $fatal(1, "vector %0d gave no result", received + 1);
        $display("%0d vectors agree", received);
        $finish(0);
      end
    end
  end

endmodule
