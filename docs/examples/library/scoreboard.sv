// A scoreboard around the CDNA3 unit, with libcvt as its reference: random operations go in,
// with bubbles and stalls, and every result must be the model's, in order.
module scoreboard;

  localparam int OPERATIONS = 20000;

  typedef cvt_dpi_pkg::cdna3_op_t op_t;

  typedef struct packed {
    op_t       op;
    bit [31:0] src0, src1, old;
    bit [1:0]  sel, abs, neg;
    bit        ovfl;
  } operation_t;

  bit          clk, rst_n, in_valid, out_ready;
  logic        in_ready, out_valid;
  logic [63:0] dst;
  operation_t  in;

  cvt_cdna3 u_dut (
    .clk_i(clk), .rst_ni(rst_n), .in_valid_i(in_valid), .in_ready_o(in_ready),
    .op_i(in.op), .src0_i(in.src0), .src1_i(in.src1), .old_i(in.old),
    .sel_i(in.sel), .abs_i(in.abs), .neg_i(in.neg), .ovfl_i(in.ovfl),
    .out_valid_o(out_valid), .out_ready_i(out_ready), .dst_o(dst)
  );

  function automatic op_t random_op();
    return op_t'($urandom_range(cvt_dpi_pkg::CDNA3_OPS - 1));
  endfunction

  // An f32 within reach of FP8. Clearing its low bits makes exact values and ties common.
  function automatic bit [31:0] random_f32();
    return {1'($urandom), 8'($urandom_range(145, 107)), 23'($urandom << $urandom_range(22))};
  endfunction

  operation_t pending[$];
  int         checked;

  task automatic check(operation_t o);
    bit [63:0] expected;
    expected = cvt_dpi_pkg::cdna3(o.op, o.src0, o.src1, o.old, o.sel, o.abs, o.neg, o.ovfl);
    if (dst !== expected)
      $fatal(1, "mismatch: op %0d of %h %h %h, sel %0d abs %0d neg %0d ovfl %0d, gave %h, not %h",
             o.op, o.src0, o.src1, o.old, o.sel, o.abs, o.neg, o.ovfl, dst, expected);
    checked++;
  endtask

  initial begin
    automatic bit taken = 1'b0;
    #1 clk = 1'b1;
    #1 clk = 1'b0;
    rst_n = 1'b1;

    for (int cycle = 0; checked < OPERATIONS; cycle++) begin
      if (cycle == 10 * OPERATIONS) $fatal(1, "only %0d results came out", checked);
      if (!in_valid || taken) begin
        in_valid = $urandom_range(3) != 0;
        in       = {random_op(), random_f32(), random_f32(), $urandom, 7'($urandom)};
      end
      out_ready = $urandom_range(3) != 0;

      #1 taken = in_valid && in_ready;
      if (taken) pending.push_back(in);
      if (out_valid && out_ready) begin
        if (pending.size() == 0) $fatal(1, "a result without an operation");
        check(pending.pop_front());
      end
      clk = 1'b1;
      #1 clk = 1'b0;
    end
    $display("%0d results agree", checked);
    $finish;
  end

endmodule
