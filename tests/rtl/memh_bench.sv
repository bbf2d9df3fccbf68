// Checks cvt_cdna3 or cvt_ascend against a $readmemh vector file, in any simulator.
//
// The file is named by +vectors=FILE. docs/rtl.md gives its layout and the commands.
module memh_bench #(
  parameter         UNIT  = "cdna3",  // or "ascend"
  parameter integer OP    = -1,       // an op's number, or -1 for the unit's mixed stream
  parameter integer COUNT = 0,        // the number of vectors in the file
  parameter integer DEPTH = 2
);

  localparam logic CDNA3  = 64'(UNIT) == 64'("cdna3");
  localparam logic ASCEND = 64'(UNIT) == 64'("ascend");
  localparam logic MIXED  = OP == -1;

  // A vector is its operands and then its result. Every field is whole hex digits.
  localparam integer CDNA3_OPERANDS  = MIXED ? 116 : OP < 4 ? 112 : 36;
  localparam integer ASCEND_OPERANDS = MIXED ? 2316 : OP < 2 ? 2312 : 2308;
  localparam integer OPERANDS        = ASCEND ? ASCEND_OPERANDS : CDNA3_OPERANDS;
  localparam integer DST             = ASCEND ? 2048 : 64;
  localparam integer RESULT          = ASCEND || MIXED || OP >= 6 ? DST : 32;
  localparam integer WORD            = OPERANDS + RESULT;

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
    if (OP < -1 || OP > (ASCEND ? 3 : 7)) $fatal(1, "the unit has no op %0d", OP);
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

  wire [OPERANDS-1:0] operands = vectors[sent < COUNT ? sent : 0][WORD-1:RESULT];

  // One op's vector becomes a mixed one, with 0 for each operand that the op lacks.
  if (ASCEND) begin : g_ascend
    logic [2047:0] src;
    logic [255:0]  mask;
    logic [3:0]    op, part, round;

    if (MIXED) begin : g_mixed
      assign {op, src, mask, part, round} = operands;
    end else if (OP < 2) begin : g_narrow
      assign {op, src, mask, part, round} = {OP[3:0], operands};
    end else begin : g_widen
      assign {op, src, mask, part, round} = {OP[3:0], operands, 4'd0};
    end

    wire unused_padding = ^{op[3:2], part[3:2], round[3]};

    cvt_ascend #(.DEPTH(DEPTH)) u_unit (
      .clk_i(clk), .rst_ni(rst_n), .in_valid_i(in_valid), .in_ready_o(in_ready),
      .op_i(op[1:0]), .src_i(src), .mask_i(mask), .part_i(part[1:0]), .round_i(round[2:0]),
      .out_valid_o(out_valid), .out_ready_i(out_ready), .dst_o(dst)
    );
  end else begin : g_cdna3
    logic [31:0] src0, src1, old;
    logic [3:0]  op, sel, abs, neg, ovfl;

    if (MIXED) begin : g_mixed
      assign {op, src0, src1, old, sel, abs, neg, ovfl} = operands;
    end else if (OP < 4) begin : g_narrow
      assign {op, src0, src1, old, sel, abs, neg, ovfl} = {OP[3:0], operands};
    end else begin : g_widen
      assign {op, src0, sel}             = {OP[3:0], operands};
      assign {src1, old, abs, neg, ovfl} = '0;
    end

    wire unused_padding = ^{op[3], sel[3:2], abs[3:2], neg[3:2], ovfl[3:1]};

    cvt_cdna3 #(.DEPTH(DEPTH)) u_unit (
      .clk_i(clk), .rst_ni(rst_n), .in_valid_i(in_valid), .in_ready_o(in_ready),
      .op_i(op[2:0]), .src0_i(src0), .src1_i(src1), .old_i(old), .sel_i(sel[1:0]),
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
