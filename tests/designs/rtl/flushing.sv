// f16 to e4m3 by rules of its own: no subnormal results, and saturation. The ports are structs
// and an enum, and one input must make no difference.
typedef enum logic [1:0] {OFF, TRUNCATE, NEAREST} mode_e;
typedef struct packed {
  logic [3:0]  tag;
  logic [15:0] value;
} request_t;
typedef struct packed {
  logic [7:0] code;
  logic       clipped;
  logic [3:0] tag;
} response_t;

module flushing (
    input  request_t  request,
    input  mode_e     mode,
    output response_t response
);
  logic [14:0] magnitude;
  logic [ 7:0] rounded;
  logic is_nan, is_tiny, is_large;

  assign magnitude = request.value[14:0];
  assign rounded = magnitude[14:7] - 8'd64 +
      {7'd0, mode == NEAREST && magnitude[6] && (magnitude[7] || magnitude[5:0] != 0)};
  assign is_nan = magnitude > 15'h7C00;
  assign is_tiny = magnitude < 15'h2400;
  assign is_large = !is_tiny && rounded > 8'h7E;

  assign response.code = {
    request.value[15], is_nan ? 7'h7F : is_tiny ? 7'h00 : is_large ? 7'h7E : rounded[6:0]
  };
  assign response.clipped = is_large && magnitude < 15'h7C00;
  assign response.tag = request.tag;
endmodule
