module needs_leaf(input [7:0] x, output [15:0] y); leaf u(x, y); endmodule
