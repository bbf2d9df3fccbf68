// libcvt for SystemVerilog benches, through DPI-C. Link the simulation with -lcvt.
// An invalid name, policy or operand ends the simulation with $fatal.
package cvt_dpi_pkg;

  // The package stands alone, so `make vectors` copies these two counts from the tables in cvt.h.
  localparam int CDNA3_OPS  = 8;
  localparam int ASCEND_OPS = 4;

  typedef bit [$clog2(CDNA3_OPS)-1:0]  cdna3_op_t;
  typedef bit [$clog2(ASCEND_OPS)-1:0] ascend_op_t;

  typedef enum bit [31:0] {RNE, RNA, RTZ, RUP, RDN, RTO, SR} round_e;

  typedef enum bit [31:0] {
    NAN_SIGNED, NAN_PAYLOAD, NAN_INF, NAN_CODE, NAN_SIGNED_CODE, NAN_ANY, NAN_QUIET, NAN_ALL_CODE
  } nan_e;

  typedef enum bit [31:0] {FLUSH_NONE, FLUSH_BEFORE, FLUSH_AFTER} flush_e;

  typedef enum bit [31:0] {SR_A, SR_B, SR_C} sr_variant_e;

  typedef enum bit [31:0] {NEGATIVE_USUAL, NEGATIVE_NAN, NEGATIVE_ZERO, NEGATIVE_ABS} negative_e;

  typedef enum bit [31:0] {INT_ZERO, INT_MAX, INT_INDEFINITE, INT_TOP_BIT} int_invalid_e;

  // A bit each; OR them into `flag_rules`.
  typedef enum bit [31:0] {
    FLAGS_NONE = 1, FLAGS_INF_SILENT = 2, FLAGS_NAN_SIGNALS = 4, FLAGS_FLUSH_EXACT = 8,
    FLAGS_OVERFLOW_INVALID = 16
  } flag_rule_e;

  // The members of cvt_policy; '0 means the defaults. From the bottom up, they lie as pack_policy
  // in options.h puts them.
  typedef struct packed {
    bit [31:0]    flag_rules;
    bit           tininess_before;
    int_invalid_e int_invalid;
    negative_e    negative;
    sr_variant_e  sr_variant;
    bit           sr_low;
    bit [31:0]    sr_width;
    int           scale;
    bit           positive_zero;
    nan_e         nan;
    bit           saturate_inf;
    bit           saturate_overflow;
    bit           daz;
    flush_e       flush;
    round_e       round;
    bit [63:0]    nan_code;
  } policy_t;

  // From the top, the flags are invalid, 0, overflow, underflow and inexact.
  typedef struct packed {
    bit [63:0] y;
    bit [4:0]  flags;
  } result_t;

  typedef bit [$bits(policy_t)-1:0] policy_bits_t;

  // A concatenation of an op's operands, or of its results.
  typedef bit [8191:0] fields_t;

  typedef enum bit [31:0] {SCALE_FLOOR, SCALE_CEIL, SCALE_EVEN, SCALE_RCEIL} scale_rule_e;

  typedef enum bit [31:0] {BLOCK_POISON, BLOCK_SKIP, BLOCK_TOP} block_rule_e;

  typedef enum bit [31:0] {ARITHMETIC_EXACT, ARITHMETIC_TORCHAO, ARITHMETIC_TE} arithmetic_e;

  // The options of cvt_block; start from block_options(). From the bottom up, after the policy,
  // they lie as the rows of block/options.h.
  typedef struct packed {
    arithmetic_e arithmetic;
    bit [31:0]   scale_min;
    int          int_min;
    bit [31:0]   zero_if_tiny;
    int          fill;
    block_rule_e inf;
    block_rule_e nan;
    scale_rule_e scale_rule;
    bit [31:0]   size;
    policy_t     policy;
  } block_t;

  typedef bit [$bits(block_t)-$bits(policy_t)-1:0] block_bits_t;

  // Element 0 is in the lowest bits of `y`, and there are no gaps.
  typedef struct packed {
    bit [7:0] scale;
    fields_t  y;
  } quantized_t;

  localparam bit [31:0] F32_ONE = 32'h3F800000;

  import "DPI-C" function string cvt_dpi_convert(
    input string src, input longint unsigned x, input string dst, input policy_bits_t policy,
    input int unsigned seed, output longint unsigned y, output bit [4:0] flags
  );
  import "DPI-C" function string cvt_dpi_profile(
    input string name, input string src, input string dst, output policy_bits_t policy
  );
  import "DPI-C" function string cvt_dpi_cdna3(
    input int unsigned op, src0, src1, old, input byte unsigned sel, abs, neg, ovfl,
    output longint unsigned dst
  );
  import "DPI-C" function string cvt_dpi_ascend(
    input int unsigned op, input bit [2047:0] src, input bit [255:0] mask,
    input int unsigned part, round, output bit [2047:0] dst
  );
  import "DPI-C" function string cvt_dpi_run(
    input string op, input fields_t operands, output fields_t results
  );
  import "DPI-C" function string cvt_dpi_block(
    input string name, input string profile_name, output policy_bits_t policy,
    output block_bits_t options
  );
  import "DPI-C" function string cvt_dpi_quantize(
    input string src, input fields_t x, input string name, input policy_bits_t policy,
    input block_bits_t options, input fields_t seeds, input int unsigned tensor,
    output byte unsigned scale, output fields_t y
  );
  import "DPI-C" function string cvt_dpi_dequantize(
    input string name, input fields_t x, input byte unsigned scale, input string dst,
    input block_bits_t options, input int unsigned tensor, output fields_t y
  );

  // One element. The formats are any of their names; `seed` matters only under SR.
  function automatic result_t convert(string src, bit [63:0] x, string dst, policy_t policy = '0,
                                      bit [31:0] seed = '0);
    bit [63:0] y;
    bit [4:0]  flags;
    string     error = cvt_dpi_convert(src, x, dst, policy, seed, y, flags);
    if (error != "") $fatal(1, "cvt: %s_to_%s: %s", src, dst, error);
    return {y, flags};
  endfunction

  function automatic policy_t profile(string name, string src, string dst);
    policy_bits_t policy;
    string        error = cvt_dpi_profile(name, src, dst, policy);
    if (error != "") $fatal(1, "cvt: profile %s for %s_to_%s: %s", name, src, dst, error);
    return policy;
  endfunction

  // Any op of any unit. `cvtsim list OP` shows its fields, in order and with their widths.
  function automatic fields_t run_op(string op, fields_t operands);
    fields_t results;
    string   error = cvt_dpi_run(op, operands, results);
    if (error != "") $fatal(1, "cvt: %s: %s", op, error);
    return results;
  endfunction

  // The defaults of a block format such as "mxe4m3" or "nvfp4", or those of a profile.
  function automatic block_t block_options(string name, string profile_name = "");
    policy_bits_t policy;
    block_bits_t  options;
    string        error = cvt_dpi_block(name, profile_name, policy, options);
    if (error != "") $fatal(1, "cvt: %s %s: %s", name, profile_name, error);
    return {options, policy};
  endfunction

  // One block. `seeds` has 32 bits for each element, and only NVFP4 reads `tensor`.
  function automatic quantized_t quantize(string src, fields_t x, string name, block_t block,
                                          fields_t seeds = '0, bit [31:0] tensor = F32_ONE);
    bit [7:0] scale;
    fields_t  y;
    string    error;
    error = cvt_dpi_quantize(src, x, name, block.policy, block_bits_t'(block >> $bits(policy_t)),
                             seeds, tensor, scale, y);
    if (error != "") $fatal(1, "cvt: %s_to_%s: %s", src, name, error);
    return {scale, y};
  endfunction

  function automatic fields_t dequantize(string name, fields_t x, bit [7:0] scale, string dst,
                                         block_t block, bit [31:0] tensor = F32_ONE);
    fields_t y;
    string   error;
    error = cvt_dpi_dequantize(name, x, scale, dst, block_bits_t'(block >> $bits(policy_t)),
                               tensor, y);
    if (error != "") $fatal(1, "cvt: %s_to_%s: %s", name, dst, error);
    return y;
  endfunction

  // The two units take what the ports of cvt_cdna3 and cvt_ascend take.
  function automatic bit [63:0] cdna3(cdna3_op_t op, bit [31:0] src0, bit [31:0] src1,
                                      bit [31:0] old, bit [1:0] sel, bit [1:0] abs, bit [1:0] neg,
                                      bit ovfl);
    bit [63:0] dst;
    string     error;
    error = cvt_dpi_cdna3(32'(op), src0, src1, old, 8'(sel), 8'(abs), 8'(neg), 8'(ovfl), dst);
    if (error != "") $fatal(1, "cvt: cdna3 op %0d: %s", op, error);
    return dst;
  endfunction

  function automatic bit [2047:0] ascend(ascend_op_t op, bit [2047:0] src, bit [255:0] mask,
                                         bit [1:0] part, bit [2:0] round);
    bit [2047:0] dst;
    string       error = cvt_dpi_ascend(32'(op), src, mask, 32'(part), 32'(round), dst);
    if (error != "") $fatal(1, "cvt: ascend op %0d, round %0d: %s", op, round, error);
    return dst;
  endfunction

endpackage
