// Stops elaboration if a format makes no sense. The name of the missing module is the message.
module cvt_format_check #(
  parameter logic [31:0] FORMAT = cvt_pkg::F32,
  parameter integer      PAD    = 0
) ();

  localparam integer WIDTH   = cvt_pkg::width(FORMAT);
  localparam integer MAG     = cvt_pkg::magnitude_bits(FORMAT);
  localparam integer MAN     = cvt_pkg::man_bits(FORMAT);
  localparam logic   IEEE    = cvt_pkg::is_kind(FORMAT, cvt_pkg::KIND_IEEE);
  localparam logic   INTEGER = cvt_pkg::is_kind(FORMAT, cvt_pkg::KIND_INTEGER);
  localparam logic   NOSUB   = cvt_pkg::is_low(FORMAT, cvt_pkg::NOSUB);
  localparam logic   NOZERO  = cvt_pkg::is_low(FORMAT, cvt_pkg::NOZERO);
  localparam logic   NUZ     = cvt_pkg::negative_zero_is_nan(FORMAT);

  // A format with fewer codes than specials has a largest code below 0.
  localparam logic [63:0] LARGEST      = cvt_pkg::largest(FORMAT);
  localparam logic [63:0] LEAST_NORMAL = NOZERO ? 64'd0 : NOSUB ? 64'd1 : 64'd1 << MAN;

  if (FORMAT == cvt_pkg::HIF8) begin : g_hif8
    if (PAD != 0) begin : g_padded
      cvt_error_HIF8_takes_no_padding u_error ();
    end
  end else if (FORMAT[8:6] > cvt_pkg::KIND_INTEGER || FORMAT[4:3] > cvt_pkg::NOZERO
               || FORMAT[2:0] != '0) begin : g_reserved
    cvt_error_SRC_or_DST_has_a_field_out_of_range u_error ();
  end else if (INTEGER) begin : g_integer
    if (WIDTH < 2 || WIDTH > 64) begin : g_bad_width
      cvt_error_an_integer_must_have_2_to_64_bits u_error ();
    end
    if (FORMAT[31:28] != '0 || FORMAT[20:9] != '0 || FORMAT[4:3] != '0 || PAD != 0) begin : g_extra
      cvt_error_an_integer_has_only_a_width_and_a_sign u_error ();
    end
  end else if (FORMAT[31:28] == '0) begin : g_no_exponent
    cvt_error_a_float_must_have_1_to_15_exponent_bits u_error ();
  end else if (PAD < 0 || PAD > 31) begin : g_bad_pad
    cvt_error_SRC_PAD_and_DST_PAD_must_be_0_to_31 u_error ();
  end else if (MAG > 63 || WIDTH + PAD > 64) begin : g_too_wide
    cvt_error_a_float_must_fit_64_bits_and_its_magnitude_63 u_error ();
  end else if (IEEE && MAN == 0) begin : g_no_mantissa
    cvt_error_an_IEEE_format_needs_a_mantissa_bit u_error ();
  end else if (NOZERO && NUZ) begin : g_no_zero
    cvt_error_a_signed_FNUZ_or_INUZ_format_needs_a_zero u_error ();
  end else if (LARGEST[63] || LARGEST < LEAST_NORMAL) begin : g_no_normal
    cvt_error_a_float_needs_a_normal_number u_error ();
  end

endmodule
