// Converters that are only functions.
package functions_pkg;
  typedef enum logic {NEAREST, TRUNCATE} mode_e;
  typedef struct packed {
    logic       sign;
    logic [4:0] exponent;
    logic [9:0] mantissa;
  } half_t;
  typedef struct packed {
    logic [7:0] code;
    logic       inexact;
  } rounded_t;

  function automatic rounded_t narrow(input half_t value, input mode_e mode, output logic is_nan);
    logic rounds_up;
    is_nan    = &value.exponent && |value.mantissa;
    rounds_up = mode == NEAREST && value[7] && (value[8] || |value[6:0]);
    if (is_nan) return {value.sign, 7'h7E, 1'b0};
    return {value[15:8] + 8'(rounds_up), |value[7:0]};
  endfunction

  function automatic void widen_two(input logic [7:0] codes[2], output logic [15:0] halves[1:0]);
    for (int i = 0; i < 2; i++) halves[i] = {codes[i], 8'h00};
  endfunction
endpackage
