// e5m2 to f16, right only if each operator gives what the table says, which Icarus writes.
/* verilator lint_off WIDTH */
/* verilator lint_off DECLFILENAME */
module compute (
    input  [  7:0] x,
    output [255:0] all
);
  wire [3:0] a = x[3:0], b = x[7:4], divisor = b == 0 ? 4'd7 : b;
  wire signed [3:0] sa = a, sb = b, signed_divisor = divisor;
  wire [5:0] sum = a + b, difference = a - b, product = a * b, negated = -a, inverted = ~a;
  wire [5:0] signed_sum = sa + sb, signed_product = sa * sb, signed_negated = -sa, mixed = sa + b;
  wire [5:0] quotient = a / divisor, remainder = a % divisor;
  wire [5:0] signed_quotient = sa / signed_divisor, signed_remainder = sa % signed_divisor;
  wire [5:0] left = a << b, right = a >> b, signed_left = sa <<< b, arithmetic = sa >>> b;
  wire [5:0] logical = sa >> b, power = a ** b[1:0], two_to_the = 2 ** b, bitwise = sa ~^ sb;
  wire [1:0] narrow = x >> b[2:0];
  wire [9:2] offset = x;
  // An ascending range and overlapping labels are among what is tested.
  // verilator lint_off LITENDIAN
  // verilator lint_off CASEOVERLAP
  wire [0:7] ascending = x;
  reg [7:0] written, chosen;
  always @* begin
    written = x;
    written[b[1:0]+:3] = ~a[2:0];
    casez (a)
      4'b1???: chosen = 8'd1;
      4'b?1?1, 4'd2: chosen = x;
      default: chosen = ~x;
    endcase
  end
  assign all = {
    sum, difference, product, negated, inverted, signed_sum, signed_product, signed_negated, mixed,
    quotient, remainder, signed_quotient, signed_remainder, left, right, signed_left, arithmetic,
    logical, power, two_to_the, bitwise, narrow, written, chosen, a & b, a | b, a ^ b,
    a < b, a <= b, a > b, a >= b, a == b, a != b, a === b, a !== b, sa < sb, sa <= sb, sa > sb,
    sa >= sb, sa < b, &a, |a, ^a, ~^a, !a, a && b, a || b,
    x[b[2:0]], x[b[1:0]+:4], x[3+b[1:0]-:4], offset[2+b[2:0]], ascending[b[2:0]]
  };
endmodule

`ifdef WRITES_TABLE
module write_table;
  reg [8:0] x;
  wire [255:0] all;
  compute each (.x(x[7:0]), .all(all));
  initial for (x = 0; x < 256; x = x + 1) #1 $display("%h", all);
endmodule
`else
module operators (
    input  [ 7:0] x,
    output [15:0] y
);
  reg [255:0] expected[0:255];
  wire [255:0] all;
  initial $readmemh("table.hex", expected);
  compute each (.x(x), .all(all));
  assign y = {x, 7'd0, all != expected[x]};
endmodule
`endif
