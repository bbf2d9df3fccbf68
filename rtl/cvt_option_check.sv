// Stops elaboration if an element option makes no sense. The missing module's name is the message.
module cvt_option_check #(
  // Those without a comment are cvt_element's.
  parameter logic   DST_INTEGER = 1'b0,  // the destination is an integer
  parameter integer ROUND       = 0,
  parameter integer NAN_RULE    = 0,
  parameter integer FLUSH       = 0,
  parameter integer SR_WIDTH    = 0,
  parameter integer RANDOM_BITS = 1,     // what SR_WIDTH comes to, if rounding is stochastic
  parameter integer SR_VARIANT  = 0,
  parameter integer NEGATIVE    = 0
) ();

  if (ROUND < 0 || ROUND > 32'(cvt_pkg::SR)) begin : g_bad_round
    cvt_error_ROUND_must_be_0_to_6 u_error ();
  end
  if (NAN_RULE < 0 || NAN_RULE > cvt_pkg::NAN_ALL_FIXED) begin : g_bad_nan_rule
    cvt_error_NAN_RULE_must_be_0_to_7 u_error ();
  end
  if (FLUSH < 0 || FLUSH > cvt_pkg::FLUSH_AFTER) begin : g_bad_flush
    cvt_error_FLUSH_must_be_0_to_2 u_error ();
  end
  if (SR_WIDTH < 0 || SR_WIDTH > 32 || RANDOM_BITS < 1) begin : g_bad_sr_width
    cvt_error_SR_WIDTH_must_be_1_to_32 u_error ();
  end
  if (SR_VARIANT < 0 || SR_VARIANT > cvt_pkg::SR_TIES_EVEN) begin : g_bad_sr_variant
    cvt_error_SR_VARIANT_must_be_0_to_2 u_error ();
  end
  if (NEGATIVE < 0 || NEGATIVE > cvt_pkg::NEGATIVE_ABS) begin : g_bad_negative
    cvt_error_NEGATIVE_must_be_0_to_2 u_error ();
  end
  if (DST_INTEGER && (FLUSH != 0 || NEGATIVE != 0 || (NAN_RULE != 0 && NAN_RULE != 5)))
  begin : g_bad_integer
    cvt_error_an_integer_DST_takes_no_FLUSH_NEGATIVE_or_NAN_RULE u_error ();
  end

endmodule
