// The inverse of cvt_hif8_decode, which has the table. The value must be one that HiFloat8 holds.
module cvt_hif8_encode (
  input  logic [8:0] plain_i,
  output logic [6:0] code_o
);

  wire [5:0] field    = plain_i[8:3];
  wire [2:0] mantissa = plain_i[2:0];
  wire       negative = field < 6'd23;
  wire [3:0] distance = negative ? 4'd7 - field[3:0] : field[3:0] - 4'd7;  // |field - 23|

  assign code_o = field < 6'd8 ? {4'b0000, field[2:0]}
                : distance[3]  ? {2'b11,  negative, distance[2:0], mantissa[2]}
                : distance[2]  ? {2'b10,  negative, distance[1:0], mantissa[2:1]}
                : distance[1]  ? {2'b01,  negative, distance[0],   mantissa}
                : distance[0]  ? {3'b001, negative,                mantissa}
                :                {4'b0001,                         mantissa};

endmodule
