// The instruction table of cvt_cdna4, and the run-time names of its formats.
package cvt_cdna4_pkg;

  // These are no enumerations, since Yosys 0.23 does not find those in a package's function.
  localparam logic [2:0] F32  = 3'd0;
  localparam logic [2:0] F16  = 3'd1;
  localparam logic [2:0] BF16 = 3'd2;
  localparam logic [2:0] FP8  = 3'd3;  // e4m3
  localparam logic [2:0] BF8  = 3'd4;  // e5m2
  localparam logic [2:0] FP6  = 3'd5;  // e2m3
  localparam logic [2:0] BF6  = 3'd6;  // e3m2
  localparam logic [2:0] FP4  = 3'd7;  // e2m1

  localparam logic [1:0] NEAREST = 2'd0;  // narrows to nearest-even
  localparam logic [1:0] RANDOM  = 2'd1;  // narrows stochastically
  localparam logic [1:0] WIDEN   = 2'd2;
  localparam logic [1:0] STEP    = 2'd3;  // steps a seed

  // How many elements an instruction converts.
  localparam logic [1:0] X0  = 2'd0;
  localparam logic [1:0] X1  = 2'd1;
  localparam logic [1:0] X2  = 2'd2;
  localparam logic [1:0] X32 = 2'd3;

  localparam logic PLAIN  = 1'b0;
  localparam logic SCALED = 1'b1;

  // A row spells its mnemonic: {SCALED, RANDOM, X32, BF6, F16} is v_cvt_scalef32_sr_pk32_bf6_f16.
  function automatic logic [10:0] instruction(input logic [5:0] op);
    case (op)  //             scale   shape    n    to    from
      6'd0:    instruction = {PLAIN,  NEAREST, X2,  FP8,  F32};
      6'd1:    instruction = {PLAIN,  NEAREST, X2,  BF8,  F32};
      6'd2:    instruction = {PLAIN,  NEAREST, X2,  F16,  F32};
      6'd3:    instruction = {PLAIN,  NEAREST, X2,  BF16, F32};
      6'd4:    instruction = {SCALED, NEAREST, X2,  FP8,  F32};
      6'd5:    instruction = {SCALED, NEAREST, X2,  BF8,  F32};
      6'd6:    instruction = {SCALED, NEAREST, X2,  FP4,  F32};
      6'd7:    instruction = {SCALED, NEAREST, X2,  FP8,  F16};
      6'd8:    instruction = {SCALED, NEAREST, X2,  FP8,  BF16};
      6'd9:    instruction = {SCALED, NEAREST, X2,  BF8,  F16};
      6'd10:   instruction = {SCALED, NEAREST, X2,  BF8,  BF16};
      6'd11:   instruction = {SCALED, NEAREST, X2,  FP4,  F16};
      6'd12:   instruction = {SCALED, NEAREST, X2,  FP4,  BF16};
      6'd13:   instruction = {SCALED, NEAREST, X32, FP6,  F32};
      6'd14:   instruction = {SCALED, NEAREST, X32, BF6,  F32};
      6'd15:   instruction = {SCALED, NEAREST, X32, FP6,  F16};
      6'd16:   instruction = {SCALED, NEAREST, X32, FP6,  BF16};
      6'd17:   instruction = {SCALED, NEAREST, X32, BF6,  F16};
      6'd18:   instruction = {SCALED, NEAREST, X32, BF6,  BF16};
      6'd19:   instruction = {PLAIN,  RANDOM,  X1,  FP8,  F32};
      6'd20:   instruction = {PLAIN,  RANDOM,  X1,  BF8,  F32};
      6'd21:   instruction = {PLAIN,  RANDOM,  X1,  F16,  F32};
      6'd22:   instruction = {PLAIN,  RANDOM,  X1,  BF16, F32};
      6'd23:   instruction = {SCALED, RANDOM,  X1,  FP8,  F32};
      6'd24:   instruction = {SCALED, RANDOM,  X1,  FP8,  F16};
      6'd25:   instruction = {SCALED, RANDOM,  X1,  FP8,  BF16};
      6'd26:   instruction = {SCALED, RANDOM,  X1,  BF8,  F32};
      6'd27:   instruction = {SCALED, RANDOM,  X1,  BF8,  F16};
      6'd28:   instruction = {SCALED, RANDOM,  X1,  BF8,  BF16};
      6'd29:   instruction = {SCALED, RANDOM,  X2,  FP4,  F32};
      6'd30:   instruction = {SCALED, RANDOM,  X2,  FP4,  F16};
      6'd31:   instruction = {SCALED, RANDOM,  X2,  FP4,  BF16};
      6'd32:   instruction = {SCALED, RANDOM,  X32, FP6,  F32};
      6'd33:   instruction = {SCALED, RANDOM,  X32, FP6,  F16};
      6'd34:   instruction = {SCALED, RANDOM,  X32, FP6,  BF16};
      6'd35:   instruction = {SCALED, RANDOM,  X32, BF6,  F32};
      6'd36:   instruction = {SCALED, RANDOM,  X32, BF6,  F16};
      6'd37:   instruction = {SCALED, RANDOM,  X32, BF6,  BF16};
      6'd38:   instruction = {PLAIN,  WIDEN,   X1,  F32,  FP8};
      6'd39:   instruction = {PLAIN,  WIDEN,   X1,  F32,  BF8};
      6'd40:   instruction = {PLAIN,  WIDEN,   X2,  F32,  FP8};
      6'd41:   instruction = {PLAIN,  WIDEN,   X2,  F32,  BF8};
      6'd42:   instruction = {PLAIN,  WIDEN,   X1,  F32,  BF16};
      6'd43:   instruction = {SCALED, WIDEN,   X1,  F32,  FP8};
      6'd44:   instruction = {SCALED, WIDEN,   X1,  F32,  BF8};
      6'd45:   instruction = {SCALED, WIDEN,   X1,  F16,  FP8};
      6'd46:   instruction = {SCALED, WIDEN,   X1,  F16,  BF8};
      6'd47:   instruction = {SCALED, WIDEN,   X2,  F32,  FP8};
      6'd48:   instruction = {SCALED, WIDEN,   X2,  F32,  BF8};
      6'd49:   instruction = {SCALED, WIDEN,   X2,  F32,  FP4};
      6'd50:   instruction = {SCALED, WIDEN,   X2,  F16,  FP8};
      6'd51:   instruction = {SCALED, WIDEN,   X2,  F16,  BF8};
      6'd52:   instruction = {SCALED, WIDEN,   X2,  F16,  FP4};
      6'd53:   instruction = {SCALED, WIDEN,   X2,  BF16, FP8};
      6'd54:   instruction = {SCALED, WIDEN,   X2,  BF16, BF8};
      6'd55:   instruction = {SCALED, WIDEN,   X2,  BF16, FP4};
      6'd56:   instruction = {SCALED, WIDEN,   X32, F32,  FP6};
      6'd57:   instruction = {SCALED, WIDEN,   X32, F32,  BF6};
      6'd58:   instruction = {SCALED, WIDEN,   X32, F16,  FP6};
      6'd59:   instruction = {SCALED, WIDEN,   X32, F16,  BF6};
      6'd60:   instruction = {SCALED, WIDEN,   X32, BF16, FP6};
      6'd61:   instruction = {SCALED, WIDEN,   X32, BF16, BF6};
      default: instruction = {PLAIN,  STEP,    X0,  F32,  F32};  // 62, v_prng_b32
    endcase
  endfunction

  function automatic logic [6:0] bias(input logic [2:0] format);
    case (format)
      F32, BF16: bias = 7'd127;
      F16, BF8:  bias = 7'd15;
      FP8:       bias = 7'd7;
      BF6:       bias = 7'd3;
      default:   bias = 7'd1;
    endcase
  endfunction

  function automatic logic [4:0] man_bits(input logic [2:0] format);
    case (format)
      F32:      man_bits = 5'd23;
      F16:      man_bits = 5'd10;
      BF16:     man_bits = 5'd7;
      FP8, FP6: man_bits = 5'd3;
      BF8, BF6: man_bits = 5'd2;
      default:  man_bits = 5'd1;
    endcase
  endfunction

  // The generator of v_prng_b32, which also gives each element of a pack its own random bits.
  function automatic logic [31:0] next_seed(input logic [31:0] seed);
    next_seed = (seed << 1) ^ (seed[31] ? 32'hC5 : 32'h00);
  endfunction

endpackage
