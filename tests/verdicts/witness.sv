// Runs a generated design in four states, with no part of cvtsim, and prints RIGHT or WRONG.
// `subject` gives every design the same ports. Each operand follows others with each low bit.
module witness #(
    parameter logic [15:0] RARE = 16'h0,
    parameter logic CAN_STALL = 1'b0,
    parameter integer LATENCY = -1  // if the design has no handshake
);
  localparam integer COUNT = 96, PATIENCE = 100;

  logic clk = 0, rst = 1, in_valid = 0, out_ready = 0;
  logic [15:0] x = 16'h3C00;
  wire in_ready, out_valid;
  wire [7:0] y;
  subject dut (.*);

  function automatic logic [15:0] operand(input integer n);
    operand = n % 3 == 2 ? RARE : n % 6 == 1 ? operand_before(n) : 16'(n * 40503 + 7);
  endfunction

  // Its result differs from that of the one before only in the lowest bit.
  function automatic logic [15:0] operand_before(input integer n);
    operand_before = 16'((n - 1) * 40503 + 7) ^ 16'h0100;
  endfunction

  function automatic logic [7:0] right(input logic [15:0] v);
    if (v[14:0] > 15'h7C00) right = {v[15], 7'h7E};
    else right = v[15:8] + 8'(v[7:0] > 8'h80 || v[8:0] == 9'h180);
  endfunction

  task automatic require(input logic holds);
    if (holds !== 1'b1) begin
      $display("WRONG");
      $finish;
    end
  endtask

  task automatic tick;
    #1 clk = 1;
    #1 clk = 0;
  endtask

  integer sent = 0, received = 0, waited = 0, cycle = 0;
  logic was_shown = 0, is_accepted = 0;

  task automatic one_cycle_of_reset;
    {rst, in_valid, out_ready, was_shown} = 4'b1000;
    sent = received;
    waited = 0;
    tick();
    rst = 0;
    repeat (4) begin
      #1 require(LATENCY >= 0 || !out_valid);
      tick();
    end
  endtask

  initial begin
    #1 one_cycle_of_reset();
    for (cycle = 0; LATENCY >= 0 && cycle < COUNT; cycle++) begin
      x = operand(cycle);
      #1 require(cycle < LATENCY || y == right(operand(cycle - LATENCY)));
      tick();
    end
    // The receiver is ready only for a result that it has seen, if the design can wait.
    for (cycle = 1; LATENCY < 0 && received < COUNT; cycle++) begin
      if (cycle % 37 == 0 && cycle < 200) one_cycle_of_reset();
      in_valid = sent < COUNT && (in_valid && !is_accepted || cycle % 5 != 0);
      x = operand(sent);
      out_ready = was_shown && cycle % 3 == 0 || !CAN_STALL;
      #1 require(out_valid ? sent > received && y == right(operand(received)) : !was_shown);
      is_accepted = in_valid && in_ready;
      was_shown = out_valid && !out_ready;
      waited = out_valid ? 0 : waited + 1;
      require(waited < PATIENCE);
      sent += 32'(is_accepted);
      received += 32'(out_valid && out_ready);
      tick();
    end
    $display("RIGHT");
    $finish;
  end
endmodule
