// Formats, option codes, the op table and the constants that follow from them.
//
// Every function here runs at elaboration. A format is a packed vector, because Yosys 0.23 and
// Icarus 11 take no struct as a parameter.
package cvt_pkg;

  // ---- Spelling a format ----

  // How a format spends its special codes.
  localparam logic [2:0] KIND_IEEE    = 3'd0;  // the top exponent holds Inf and the NaNs
  localparam logic [2:0] KIND_FN      = 3'd1;  // no Inf; the all-ones magnitude is NaN
  localparam logic [2:0] KIND_FNUZ    = 3'd2;  // no Inf; NaN is -0's code, or all ones if unsigned
  localparam logic [2:0] KIND_FINITE  = 3'd3;  // every code is a number
  localparam logic [2:0] KIND_INUZ    = 3'd4;  // as FNUZ, and the top magnitude left is Inf
  localparam logic [2:0] KIND_INTEGER = 3'd5;
  localparam logic [2:0] KIND_HIF8    = 3'd7;  // tapered, with specials as INUZ; no other field

  localparam logic SIGNED   = 1'b0;
  localparam logic UNSIGNED = 1'b1;

  // What a float's exponent field 0 holds.
  localparam logic [1:0] SUBNORMALS = 2'd0;
  localparam logic [1:0] NOSUB      = 2'd1;  // normal numbers, but mantissa 0 is zero
  localparam logic [1:0] NOZERO     = 2'd2;  // normal numbers only

  // An enumeration, so that lint does not report the formats that a design leaves unused.
  typedef enum logic [31:0] {
    //          exp    man    bias      kind         sign      low
    F64      = {4'd11, 7'd52, 12'd1023, KIND_IEEE,   SIGNED,   SUBNORMALS, 3'd0},
    F32      = {4'd8,  7'd23, 12'd127,  KIND_IEEE,   SIGNED,   SUBNORMALS, 3'd0},
    F16      = {4'd5,  7'd10, 12'd15,   KIND_IEEE,   SIGNED,   SUBNORMALS, 3'd0},
    BF16     = {4'd8,  7'd7,  12'd127,  KIND_IEEE,   SIGNED,   SUBNORMALS, 3'd0},
    E4M3FNUZ = {4'd4,  7'd3,  12'd8,    KIND_FNUZ,   SIGNED,   SUBNORMALS, 3'd0},
    E5M2FNUZ = {4'd5,  7'd2,  12'd16,   KIND_FNUZ,   SIGNED,   SUBNORMALS, 3'd0},
    E4M3     = {4'd4,  7'd3,  12'd7,    KIND_FN,     SIGNED,   SUBNORMALS, 3'd0},
    E4M3IEEE = {4'd4,  7'd3,  12'd7,    KIND_IEEE,   SIGNED,   SUBNORMALS, 3'd0},
    E5M2     = {4'd5,  7'd2,  12'd15,   KIND_IEEE,   SIGNED,   SUBNORMALS, 3'd0},
    E2M3     = {4'd2,  7'd3,  12'd1,    KIND_FINITE, SIGNED,   SUBNORMALS, 3'd0},
    E3M2     = {4'd3,  7'd2,  12'd3,    KIND_FINITE, SIGNED,   SUBNORMALS, 3'd0},
    E2M1     = {4'd2,  7'd1,  12'd1,    KIND_FINITE, SIGNED,   SUBNORMALS, 3'd0},
    E1M2     = {4'd1,  7'd2,  12'd1,    KIND_FINITE, SIGNED,   SUBNORMALS, 3'd0},
    E8M0     = {4'd8,  7'd0,  12'd127,  KIND_FN,     UNSIGNED, NOZERO,     3'd0},
    HIF8     = {4'd0,  7'd0,  12'd0,    KIND_HIF8,   SIGNED,   SUBNORMALS, 3'd0}
  } format_e;

  // e6m5b20fn is float_format(SIGNED, 6, 5, 20, KIND_FN, SUBNORMALS). A number too large for its
  // field gives a word with a reserved bit set, which cvt_format_check refuses.
  function automatic logic [31:0] float_format(input logic sign, input integer e, input integer m,
                                               input integer b, input logic [2:0] kind,
                                               input logic [1:0] low);
    if (e < 0 || e > 15 || m < 0 || m > 127 || b < -2048 || b > 2047) float_format = 32'h8000_0001;
    else float_format = {e[3:0], m[6:0], b[11:0], kind, sign, low, 3'd0};
  endfunction

  // i32 is integer_format(SIGNED, 32).
  function automatic logic [31:0] integer_format(input logic sign, input integer bits);
    integer_format = float_format(sign, 0, bits, 0, KIND_INTEGER, SUBNORMALS);
  endfunction

  // A float like this one, but with m mantissa bits.
  function automatic logic [31:0] with_mantissa(input logic [31:0] format, input integer m);
    with_mantissa = (format & ~(32'h7F << 21)) | (m << 21);
  endfunction

  // ---- Options ----
  //
  // Enumerations too, since no top uses every code.

  typedef enum logic [2:0] {
    RNE = 3'd0,  // to nearest, ties to even
    RNA = 3'd1,  // to nearest, ties away from zero
    RTZ = 3'd2,  // toward zero
    RUP = 3'd3,  // toward +Inf
    RDN = 3'd4,  // toward -Inf
    RTO = 3'd5,  // to odd
    SR  = 3'd6   // stochastic
  } round_e;

  // What a NaN input becomes.
  typedef enum integer {
    NAN_SIGNED       = 0,
    NAN_PAYLOAD      = 1,
    NAN_INF          = 2,
    NAN_FIXED        = 3,
    NAN_SIGNED_FIXED = 4,
    NAN_QUIET        = 6,  // rule 5, any NaN, is built as NAN_SIGNED
    NAN_ALL_FIXED    = 7   // also the NaNs that other inputs become
  } nan_rule_e;

  typedef enum integer {
    FLUSH_NONE   = 0,
    FLUSH_BEFORE = 1,
    FLUSH_AFTER  = 2
  } flush_e;

  // The bits of FLAG_RULES. Bit 0, no flags at all, is cvt_element's business.
  typedef enum integer {
    INF_SILENT       = 1,
    NAN_SIGNALS      = 2,
    FLUSH_EXACT      = 3,
    OVERFLOW_INVALID = 4
  } flag_rule_e;

  // The integer for NaN. INT_INDEFINITE is also that for anything out of range.
  typedef enum integer {
    INT_ZERO       = 0,
    INT_MAX        = 1,
    INT_INDEFINITE = 2,
    INT_TOP_BIT    = 3
  } int_invalid_e;

  // How stochastic rounding shortens the round bits to the number of random ones.
  typedef enum integer {
    SR_TRUNCATE  = 0,
    SR_TIES_UP   = 1,
    SR_TIES_EVEN = 2
  } sr_variant_e;

  // What a negative value becomes in an unsigned float.
  typedef enum integer {
    NEGATIVE_NAN  = 0,
    NEGATIVE_ZERO = 1,
    NEGATIVE_ABS  = 2
  } negative_e;

  // How an MX block's largest magnitude gives its scale.
  typedef enum integer {
    RULE_FLOOR = 0,
    RULE_CEIL  = 1,
    RULE_EVEN  = 2,
    RULE_RCEIL = 3
  } scale_rule_e;

  // What a NaN or an Inf does to its block's scale.
  typedef enum integer {
    BLOCK_POISON = 0,  // makes it NaN
    BLOCK_SKIP   = 1,  // nothing
    BLOCK_TOP    = 2   // makes it the largest; only for Inf
  } block_special_e;

  // The places where a pipeline register may sit, one bit each.
  localparam logic [2:0] AFTER_UNPACK = 3'b001;
  localparam logic [2:0] AFTER_ALIGN  = 3'b010;
  localparam logic [2:0] AFTER_ROUND  = 3'b100;

  // The places that a depth uses, chosen to keep the longest path short.
  function automatic logic [2:0] cuts(input integer depth);
    case (depth)
      0:       cuts = 3'b000;
      1:       cuts = AFTER_ALIGN;
      2:       cuts = AFTER_ALIGN | AFTER_ROUND;
      default: cuts = AFTER_UNPACK | AFTER_ALIGN | AFTER_ROUND;
    endcase
  endfunction

  // A block quantiser has three places of its own. Finding the scale is its longest path, so the
  // first two registers go to that.
  function automatic logic [2:0] quantiser_cuts(input integer depth);
    quantiser_cuts = depth == 2 ? 3'b011 : cuts(depth);
  endfunction

  function automatic integer lesser(input integer a, input integer b);
    lesser = a < b ? a : b;
  endfunction

  function automatic integer greater(input integer a, input integer b);
    greater = a > b ? a : b;
  endfunction

  // The width of a port that holds 0 to most.
  function automatic integer bits_for(input integer most);
    bits_for = greater($clog2(most + 1), 1);
  endfunction

  // ---- One format ----
  //
  // The magnitude of an n-bit integer is also the code of a float: one with 1 exponent bit, n - 1
  // mantissa bits and the bias 2 - n, whose step is 1 everywhere. The cores take it as that float.
  //
  // They take HiFloat8 as a plain float too, the one that cvt_hif8_decode describes. The next few
  // functions give that float's fields, but width, largest and quiet_nan tell of the 8-bit code.

  function automatic logic is_kind(input logic [31:0] format, input logic [2:0] kind);
    is_kind = 3'(format >> 6) == kind;
  endfunction

  function automatic logic is_low(input logic [31:0] format, input logic [1:0] low);
    is_low = 2'(format >> 3) == low;
  endfunction

  function automatic logic has_sign(input logic [31:0] format);
    has_sign = 1'(format >> 5) == SIGNED;
  endfunction

  function automatic integer exp_bits(input logic [31:0] format);
    exp_bits = is_kind(format, KIND_INTEGER) ? 1 : is_kind(format, KIND_HIF8) ? 6 : format >> 28;
  endfunction

  function automatic integer man_bits(input logic [31:0] format);
    man_bits = ((format >> 21) & 32'h7F) - (is_kind(format, KIND_INTEGER) ? 1 : 0);
    if (is_kind(format, KIND_HIF8)) man_bits = 3;
  endfunction

  function automatic integer bias(input logic [31:0] format);
    if (is_kind(format, KIND_INTEGER)) bias = 1 - man_bits(format);
    else if (is_kind(format, KIND_HIF8)) bias = 23;
    else bias = ((format >> 9) & 32'h7FF) - ((format >> 9) & 32'h800);
  endfunction

  function automatic integer magnitude_bits(input logic [31:0] format);
    magnitude_bits = exp_bits(format) + man_bits(format);
  endfunction

  function automatic integer width(input logic [31:0] format);
    width = magnitude_bits(format) + (has_sign(format) && !is_kind(format, KIND_INTEGER) ? 1 : 0);
    if (is_kind(format, KIND_HIF8)) width = 8;
  endfunction

  // The exponent of the lowest binade with a hidden bit.
  function automatic integer least_exponent(input logic [31:0] format);
    least_exponent = is_low(format, SUBNORMALS) ? 1 : 0;
  endfunction

  function automatic logic has_inf(input logic [31:0] format);
    has_inf = is_kind(format, KIND_IEEE) || is_kind(format, KIND_INUZ)
           || is_kind(format, KIND_HIF8);
  endfunction

  function automatic logic has_nan(input logic [31:0] format);
    has_nan = !is_kind(format, KIND_FINITE) && !is_kind(format, KIND_INTEGER);
  endfunction

  function automatic logic negative_zero_is_nan(input logic [31:0] format);
    negative_zero_is_nan = has_sign(format)
                        && (is_kind(format, KIND_FNUZ) || is_kind(format, KIND_INUZ)
                            || is_kind(format, KIND_HIF8));
  endfunction

  // The code of the largest finite value: all ones, less the codes that mean something else.
  function automatic logic [63:0] largest(input logic [31:0] format);
    largest = (64'd1 << magnitude_bits(format)) - 64'd1;
    case (3'(format >> 6))
      KIND_IEEE:    largest = largest - (64'd1 << man_bits(format));
      KIND_FN:      largest = largest - 64'd1;
      KIND_FNUZ:    largest = largest - (has_sign(format) ? 64'd0 : 64'd1);
      KIND_INUZ:    largest = largest - (has_sign(format) ? 64'd1 : 64'd2);
      KIND_INTEGER: largest = has_sign(format) ? largest >> 1 : largest;
      KIND_HIF8:    largest = 64'h6E;
      default:      ;
    endcase
  endfunction

  // The same value as the cores hold it, in exponent and mantissa fields. HiFloat8's is 2^15.
  function automatic logic [63:0] largest_plain(input logic [31:0] format);
    largest_plain = is_kind(format, KIND_HIF8) ? (64'd15 + 64'd23) << 3 : largest(format);
  endfunction

  // The quiet NaN with an empty payload; 0 if there is none. Inf, or else NaN, is the code after
  // the largest. A carry into the sign bit gives the code of -0.
  function automatic logic [63:0] quiet_nan(input logic [31:0] format);
    quiet_nan = has_nan(format) ? largest(format) + 64'd1 : 64'd0;
    if (is_kind(format, KIND_IEEE)) quiet_nan = quiet_nan + ((64'd1 << man_bits(format)) >> 1);
    if (is_kind(format, KIND_INUZ)) quiet_nan = quiet_nan + 64'd1;
    if (is_kind(format, KIND_HIF8)) quiet_nan = 64'h80;
  endfunction

  // The bits that a code and its padding take in a port: with several lanes, 4, 8, 16, 32 or 64.
  function automatic integer slot_bits(input logic [31:0] format, input integer pad,
                                       input integer lanes);
    slot_bits = width(format) + pad;
    if (lanes > 1) slot_bits = greater(1 << $clog2(slot_bits), 4);
  endfunction

  // ---- A conversion: source, destination and a factor of 2^scale ----

  // Added to a source's exponent field, this gives the destination's.
  function automatic integer rebias(input logic [31:0] src, input logic [31:0] dst,
                                    input integer scale);
    rebias = bias(dst) - bias(src) + scale;
  endfunction

  // How many binades the destination's normal numbers reach below the source's.
  function automatic integer headroom(input logic [31:0] src, input logic [31:0] dst,
                                      input integer scale);
    headroom = least_exponent(src) + rebias(src, dst, scale) - least_exponent(dst);
  endfunction

  // A subnormal input need move left only as far as there is headroom. This is the number of
  // shifts, by 1, 2, 4 and so on, that cover the distance.
  function automatic integer normalise_steps(input logic [31:0] src, input logic [31:0] dst,
                                             input integer scale, input logic daz);
    if (daz || !is_low(src, SUBNORMALS) || is_kind(src, KIND_HIF8)) normalise_steps = 0;
    else normalise_steps = $clog2(lesser(man_bits(src), greater(headroom(src, dst, scale), 0)) + 1);
  endfunction

  // The longest right shift that aligns a non-zero input with the destination's lowest binade.
  // Here and below, the scale can be lowered at run time by as much as max_down.
  function automatic integer longest_shift(input logic [31:0] src, input logic [31:0] dst,
                                           input integer scale, input integer max_down,
                                           input logic daz);
    integer moved_left;
    moved_left    = lesser(man_bits(src), (1 << normalise_steps(src, dst, scale, daz)) - 1);
    longest_shift = greater(moved_left - headroom(src, dst, scale - max_down), 0);
  endfunction

  // The width of a signed exponent that holds any rebiased input, and the destination's range.
  function automatic integer exponent_bits(input logic [31:0] src, input logic [31:0] dst,
                                           input integer scale, input integer max_down);
    integer offset, above, below;
    offset = rebias(src, dst, scale);
    above  = greater(offset, 0) + (1 << exp_bits(src));
    below  = 2 * man_bits(src) + 2 - offset + max_down;
    exponent_bits = 1 + $clog2(greater(greater(above, below), 1 << exp_bits(dst)));
  endfunction

  // Whether the destination is a signed float with subnormals, in which every finite input has a
  // code, and none of them is flushed.
  function automatic logic is_exact(input logic [31:0] src, input logic [31:0] dst,
                                    input integer scale, input logic daz, input logic flush);
    integer src_man, low_man, dst_man, room, src_top, dst_top;
    logic [63:0] src_largest, dst_largest;
    src_man     = man_bits(src);
    low_man     = is_kind(src, KIND_HIF8) ? 0 : src_man;  // in the lowest binade
    dst_man     = man_bits(dst);
    room        = headroom(src, dst, scale);
    src_largest = largest_plain(src) + 64'(is_kind(src, KIND_INTEGER) && has_sign(src));
    dst_largest = largest(dst);
    src_top     = 32'(src_largest >> src_man) + rebias(src, dst, scale);
    dst_top     = 32'(dst_largest >> dst_man);
    is_exact = has_sign(dst) && is_low(dst, SUBNORMALS) && !is_kind(dst, KIND_INTEGER)
            && !is_kind(dst, KIND_HIF8) && dst_man >= src_man && room + dst_man >= low_man
            && !(flush && room < (daz || !is_low(src, SUBNORMALS) ? 0 : src_man))
            && (src_top < dst_top || (src_top == dst_top
                && src_largest << (64 - src_man) <= dst_largest << (64 - dst_man)));
  endfunction

  // The random bits of stochastic rounding. A width of 0 asks for as many as the mantissa loses,
  // where an integer source counts as f32.
  function automatic integer sr_bits(input logic [31:0] src, input logic [31:0] dst,
                                     input integer sr_width);
    integer lost;
    lost    = (is_kind(src, KIND_INTEGER) ? 23 : man_bits(src))
            - (is_kind(dst, KIND_INTEGER) ? 0 : man_bits(dst));
    sr_bits = sr_width != 0 ? sr_width : lesser(lost, 32);
  endfunction

  // ---- Blocks ----

  // An integer element has two bits before its point: MXINT8's code n is worth n / 64.
  function automatic integer fraction_bits(input logic [31:0] element);
    fraction_bits = is_kind(element, KIND_INTEGER) ? width(element) - 2 : 0;
  endfunction

endpackage
