// Stops elaboration if a block makes no sense. The name of the missing module is the message.
module cvt_block_check #(
  parameter logic [31:0] WIDE       = cvt_pkg::F32,   // the format of the unquantised values
  parameter logic [31:0] ELEMENT    = cvt_pkg::E4M3,
  parameter integer      BLOCK_SIZE = 32,
  parameter integer      BLOCK_NAN  = 0,
  parameter logic [63:0] BLOCK_FILL = 64'd0
) ();

  localparam integer WIDTH    = cvt_pkg::width(ELEMENT);
  localparam logic   SIGNED   = cvt_pkg::has_sign(ELEMENT);
  localparam logic   HAS_ZERO = !cvt_pkg::is_low(ELEMENT, cvt_pkg::NOZERO);

  cvt_format_check #(.FORMAT(ELEMENT)) u_element_check ();

  if (WIDE != cvt_pkg::F32 && WIDE != cvt_pkg::BF16 && WIDE != cvt_pkg::F16) begin : g_bad_wide
    cvt_error_a_block_converts_from_or_to_F32_BF16_or_F16 u_error ();
  end
  if (!SIGNED || !HAS_ZERO || WIDTH > 8) begin : g_bad_element
    cvt_error_an_element_needs_a_sign_a_zero_and_at_most_8_bits u_error ();
  end
  if (ELEMENT == cvt_pkg::HIF8) begin : g_tapered_element
    cvt_error_HIF8_is_no_block_element u_error ();
  end
  if (BLOCK_SIZE < 2 || BLOCK_SIZE > 128) begin : g_bad_size
    cvt_error_BLOCK_SIZE_must_be_2_to_128 u_error ();
  end
  if (BLOCK_NAN < 0 || BLOCK_NAN > cvt_pkg::BLOCK_SKIP) begin : g_bad_nan
    cvt_error_BLOCK_NAN_must_be_0_or_1 u_error ();
  end
  if (BLOCK_FILL >> WIDTH != 64'd0) begin : g_bad_fill
    cvt_error_BLOCK_FILL_must_fit_an_element u_error ();
  end

endmodule
