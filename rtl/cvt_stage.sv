// The handshake of one pipeline stage, which is ready when it is empty or the next one is ready.
//
// The data stays in cvt_delay registers, which load_o enables. So one valid bit serves any number
// of lanes, and the cores hold no handshake logic.
module cvt_stage #(
  parameter logic REGISTERED = 1'b1  // 0: the stage is only wires
) (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic in_valid_i,
  output logic in_ready_o,
  output logic out_valid_o,
  input  logic out_ready_i,
  output logic load_o
);

  assign load_o = in_valid_i && in_ready_o;

  if (REGISTERED) begin : g_register
    logic valid_q;

    assign in_ready_o  = !valid_q || out_ready_i;
    assign out_valid_o = valid_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni) valid_q <= 1'b0;
      else if (in_ready_o) valid_q <= in_valid_i;
    end
  end else begin : g_wires
    wire unused_clocking = clk_i ^ rst_ni;

    assign in_ready_o  = out_ready_i;
    assign out_valid_o = in_valid_i;
  end

`ifdef FORMAL
  if (REGISTERED) begin : g_formal
    wire stalled = out_valid_o && !out_ready_i;

    logic was_reset, was_running, was_loaded, was_stalled;

    initial {was_reset, was_running} = 2'b00;

    always @(posedge clk_i) begin
      was_reset   <= !rst_ni;
      was_running <= rst_ni;
      was_loaded  <= load_o;
      was_stalled <= stalled;
    end

    always @* begin
      reset_empties:    assert (!(was_reset && out_valid_o));
      loses_nothing:    assert (!(was_running && (was_loaded || was_stalled)) || out_valid_o);
      invents_nothing:  assert (!(was_running && out_valid_o) || was_loaded || was_stalled);
      stall_keeps_data: assert (!(stalled && load_o));
      adds_no_bubble:   assert (stalled || in_ready_o);

      back_to_back:     cover (was_running && was_loaded && load_o);
      stall_and_resume: cover (was_running && was_stalled && out_ready_i);
    end
  end
`endif

endmodule
