// Formats, option codes, the op table and the constants that follow from them.
//
// Every function here runs at elaboration. A format is a packed vector, because Yosys 0.23 and
// Icarus 11 take no struct as a parameter.
package cvt_pkg;

  // How a format spends its special codes.
  localparam logic [3:0] KIND_IEEE   = 4'd0;  // the top exponent holds Inf and the NaNs
  localparam logic [3:0] KIND_FN     = 4'd1;  // no Inf; the all-ones magnitude is NaN
  localparam logic [3:0] KIND_FNUZ   = 4'd2;  // no Inf; the code of -0 is the only NaN
  localparam logic [3:0] KIND_FINITE = 4'd3;  // every code is a number
  localparam logic [3:0] KIND_SCALE  = 4'd4;  // as FN, with no sign, zero or subnormals

  // An enumeration, so that lint does not report the formats that a design leaves unused.
  typedef enum logic [31:0] {
    //          exp    man    bias      kind
    F64      = {8'd11, 8'd52, 12'd1023, KIND_IEEE},
    F32      = {8'd8,  8'd23, 12'd127,  KIND_IEEE},
    F16      = {8'd5,  8'd10, 12'd15,   KIND_IEEE},
    BF16     = {8'd8,  8'd7,  12'd127,  KIND_IEEE},
    E4M3FNUZ = {8'd4,  8'd3,  12'd8,    KIND_FNUZ},
    E5M2FNUZ = {8'd5,  8'd2,  12'd16,   KIND_FNUZ},
    E4M3     = {8'd4,  8'd3,  12'd7,    KIND_FN},
    E4M3IEEE = {8'd4,  8'd3,  12'd7,    KIND_IEEE},
    E5M2     = {8'd5,  8'd2,  12'd15,   KIND_IEEE},
    E2M3     = {8'd2,  8'd3,  12'd1,    KIND_FINITE},
    E3M2     = {8'd3,  8'd2,  12'd3,    KIND_FINITE},
    E2M1     = {8'd2,  8'd1,  12'd1,    KIND_FINITE},
    E1M2     = {8'd1,  8'd2,  12'd1,    KIND_FINITE},
    E8M0     = {8'd8,  8'd0,  12'd127,  KIND_SCALE}
  } format_e;

  localparam logic [2:0] RNE = 3'd0;  // to nearest, ties to even
  localparam logic [2:0] RNA = 3'd1;  // to nearest, ties away from zero
  localparam logic [2:0] RTZ = 3'd2;  // toward zero
  localparam logic [2:0] RUP = 3'd3;  // toward +Inf
  localparam logic [2:0] RDN = 3'd4;  // toward -Inf
  localparam logic [2:0] RTO = 3'd5;  // to odd
  localparam logic [2:0] SR  = 3'd6;  // stochastic

  // What a NaN input becomes. Rule 5, any NaN, is built as NAN_SIGNED.
  localparam integer NAN_SIGNED       = 0;
  localparam integer NAN_PAYLOAD      = 1;
  localparam integer NAN_INF          = 2;
  localparam integer NAN_FIXED        = 3;
  localparam integer NAN_SIGNED_FIXED = 4;

  localparam integer FLUSH_NONE   = 0;
  localparam integer FLUSH_BEFORE = 1;
  localparam integer FLUSH_AFTER  = 2;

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

  function automatic integer lesser(input integer a, input integer b);
    lesser = a < b ? a : b;
  endfunction

  function automatic integer greater(input integer a, input integer b);
    greater = a > b ? a : b;
  endfunction

  // ---- The units' ops ----

  localparam integer UNIT_CDNA3  = 0;
  localparam integer UNIT_ASCEND = 1;

  // Which ops there are, and a bit for each port that an op uses. The width of op_i follows from
  // this table, and so does a bench's reading of a vector file.
  function automatic logic [8:0] op_fields(input integer unit, input integer op);
    op_fields = 9'd0;
    if (unit == UNIT_CDNA3)
      case (op)  // src0 src1 old, sel abs neg ovfl, dst's high and low words
        0, 1, 2, 3: op_fields = 9'b111_1111_01;
        4, 5:       op_fields = 9'b100_1000_01;
        6, 7:       op_fields = 9'b100_1000_11;
        default:    ;
      endcase
    if (unit == UNIT_ASCEND)
      case (op)  // src mask, part round, dst
        0, 1:    op_fields = 9'b11_11_1;
        2, 3:    op_fields = 9'b11_10_1;
        default: ;
      endcase
  endfunction

  function automatic integer op_bits(input integer unit);
    integer op;
    for (op = 0; op_fields(unit, op) != 9'd0; op = op + 1) op_bits = $clog2(op + 1);
  endfunction

  // ---- One format ----

  function automatic integer exp_bits(input logic [31:0] format);
    exp_bits = format >> 24;
  endfunction

  function automatic integer man_bits(input logic [31:0] format);
    man_bits = (format >> 16) & 32'hFF;
  endfunction

  function automatic integer bias(input logic [31:0] format);
    bias = (format >> 4) & 32'hFFF;
  endfunction

  function automatic logic is_kind(input logic [31:0] format, input logic [3:0] kind);
    is_kind = (format & 32'hF) == {28'd0, kind};
  endfunction

  function automatic logic has_sign(input logic [31:0] format);
    has_sign = !is_kind(format, KIND_SCALE);
  endfunction

  function automatic logic has_subnormals(input logic [31:0] format);
    has_subnormals = !is_kind(format, KIND_SCALE);
  endfunction

  function automatic logic has_negative_zero(input logic [31:0] format);
    has_negative_zero = has_sign(format) && !is_kind(format, KIND_FNUZ);
  endfunction

  // The formats with Inf are also the ones with signalling NaNs and payloads.
  function automatic logic has_inf(input logic [31:0] format);
    has_inf = is_kind(format, KIND_IEEE);
  endfunction

  function automatic logic has_nan(input logic [31:0] format);
    has_nan = !is_kind(format, KIND_FINITE);
  endfunction

  function automatic integer magnitude_bits(input logic [31:0] format);
    magnitude_bits = exp_bits(format) + man_bits(format);
  endfunction

  function automatic integer width(input logic [31:0] format);
    width = magnitude_bits(format) + (has_sign(format) ? 1 : 0);
  endfunction

  // The code of the largest finite value.
  function automatic logic [63:0] largest(input logic [31:0] format);
    largest = (64'd1 << magnitude_bits(format)) - 64'd1;
    if (has_inf(format)) largest = largest - (64'd1 << man_bits(format));
    if (is_kind(format, KIND_FN) || is_kind(format, KIND_SCALE)) largest = largest - 64'd1;
  endfunction

  // What stands for +Inf: Inf, else NaN, else the largest value. Both Inf and NaN are the code
  // after the largest; in an FNUZ format that carries into the sign bit.
  function automatic logic [63:0] infinity(input logic [31:0] format);
    infinity = largest(format) + (has_nan(format) ? 64'd1 : 64'd0);
  endfunction

  // The quiet NaN with an empty payload, in a format that has a NaN.
  function automatic logic [63:0] quiet_nan(input logic [31:0] format);
    quiet_nan = infinity(format) | (has_inf(format) ? (64'd1 << man_bits(format)) >> 1 : 64'd0);
  endfunction

  // ---- A conversion: source, destination and a factor of 2^scale ----

  // Added to a source's exponent field, this gives the destination's.
  function automatic integer rebias(input logic [31:0] src, input logic [31:0] dst,
                                    input integer scale);
    rebias = bias(dst) - bias(src) + scale;
  endfunction

  // A subnormal input need move left only as far as the destination's range reaches below the
  // source's. This is the number of shifts, by 1, 2, 4 and so on, that cover the distance.
  function automatic integer normalise_steps(input logic [31:0] src, input logic [31:0] dst,
                                             input integer scale, input logic daz);
    if (daz || !has_subnormals(src) || rebias(src, dst, scale) <= 0) normalise_steps = 0;
    else normalise_steps = $clog2(lesser(man_bits(src), rebias(src, dst, scale)) + 1);
  endfunction

  // The longest right shift that aligns a non-zero input with the destination's subnormals.
  function automatic integer longest_shift(input logic [31:0] src, input logic [31:0] dst,
                                           input integer scale, input logic daz);
    integer least_exponent;
    least_exponent = rebias(src, dst, scale) + (has_subnormals(src) ? 1 : 0)
                   - lesser(man_bits(src), (1 << normalise_steps(src, dst, scale, daz)) - 1);
    longest_shift = greater(1 - least_exponent, 0);
  endfunction

  // The width of a signed exponent that holds any rebiased input, and the destination's range.
  function automatic integer exponent_bits(input logic [31:0] src, input logic [31:0] dst,
                                           input integer scale);
    integer above, below;
    above = greater(rebias(src, dst, scale), 0) + (1 << exp_bits(src));
    below = 2 * man_bits(src) + 2 - rebias(src, dst, scale);
    exponent_bits = 1 + $clog2(greater(greater(above, below), 1 << exp_bits(dst)));
  endfunction

  // Whether every finite input has a code in the destination, and none of them is flushed.
  function automatic logic is_exact(input logic [31:0] src, input logic [31:0] dst,
                                    input integer scale, input logic daz, input logic flush);
    integer spare_bits, least_normal, least_input, top_src, top_dst;
    logic [63:0] man_src, man_dst;
    spare_bits   = man_bits(dst) - man_bits(src);
    least_normal = rebias(src, dst, scale) + (has_subnormals(src) ? 1 : 0);
    least_input  = least_normal - (daz ? 0 : man_bits(src));
    top_src      = 32'(largest(src) >> man_bits(src)) + rebias(src, dst, scale);
    top_dst      = 32'(largest(dst) >> man_bits(dst));
    man_src      = largest(src) << (64 - man_bits(src));
    man_dst      = largest(dst) << (64 - man_bits(dst));
    is_exact = spare_bits >= 0 && least_normal + spare_bits >= 1 && !(flush && least_input < 1)
            && (top_src < top_dst || (top_src == top_dst && man_src <= man_dst));
  endfunction

endpackage
