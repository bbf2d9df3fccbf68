// e4m3 to f16. A subnormal is shifted one place a cycle, so the latency varies.
module serial (
    input  logic        clock,
    input  logic        reset,
    input  logic        in_valid,
    output logic        in_ready,
    input  logic [ 7:0] in_bits,
    output logic        out_valid,
    input  logic        out_ready,
    output logic [15:0] out_bits
);
  logic busy, sign, is_nan;
  logic [4:0] exponent;
  logic [3:0] digits;

  assign in_ready = !busy;
  assign out_valid = busy && (digits[3] || digits == 0);
  assign out_bits = {sign, is_nan ? 15'h7E00 : digits == 0 ? 15'd0 : {exponent, digits[2:0], 7'd0}};

  always_ff @(posedge clock) begin
    busy <= !reset && (busy ? !(out_valid && out_ready) : in_valid);
    if (!busy) begin
      sign <= in_bits[7];
      is_nan <= &in_bits[6:0];
      exponent <= in_bits[6:3] == 0 ? 5'd9 : {1'b0, in_bits[6:3]} + 5'd8;
      digits <= {in_bits[6:3] != 0, in_bits[2:0]};
    end else if (!out_valid) begin
      exponent <= exponent - 5'd1;
      digits <= digits << 1;
    end
  end
endmodule
