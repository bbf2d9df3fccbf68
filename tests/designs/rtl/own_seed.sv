// Finite f16 to e5m2, rounded stochastically by a generator of its own. `used` shows its bits.
module own_seed #(
    parameter int FAULT = 0
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [15:0] x,
    output logic [ 7:0] y,
    output logic [ 7:0] used
);
  logic [22:0] lfsr;
  wire [7:0] random = FAULT == 1 ? lfsr[7:0] & 8'hEF : FAULT == 2 ? x[7:0] * 8'd157 + x[15:8] : lfsr[7:0];
  wire carries = {1'b0, x[7:0]} + {1'b0, random} + 9'(FAULT == 3) > 9'hFF;

  always_ff @(posedge clk) begin
    lfsr <= rst ? 23'h2B3C4D : {lfsr[21:0], lfsr[22] ^ lfsr[17]};
    y <= x[15:8] + {7'd0, carries};
    used <= FAULT == 4 ? lfsr[8:1] : random;
  end
endmodule
