// Checks the package against vectors on standard input. A line holds an op, how many operands and
// results it has, and then the width and the hex value of each.
module dpi_vectors;
  import cvt_dpi_pkg::*;

  localparam int STDIN = 32'h8000_0000;

  function automatic fields_t read_fields(int count);
    fields_t     all = '0;
    bit [2047:0] value;
    int          width;
    repeat (count) begin
      if ($fscanf(STDIN, "%d %h", width, value) != 2) $fatal(1, "a field is missing");
      all = all << width | fields_t'(value);
    end
    return all;
  endfunction

  function automatic fields_t results_of(string op, fields_t operands);
    if (op == "f32_to_hif8") return fields_t'(convert("f32", 64'(operands), "hif8"));
    if (op == "hif8_to_f16") return fields_t'(convert("hif8", 64'(operands), "f16"));
    return run_op(op, operands);
  endfunction

  initial begin
    string   op;
    int      operand_count, result_count, agreeing;
    fields_t seen, right;
    agreeing = 0;
    while ($fscanf(STDIN, "%s %d %d", op, operand_count, result_count) == 3) begin
      seen  = results_of(op, read_fields(operand_count));
      right = read_fields(result_count);
      if (seen != right) $fatal(1, "%s gave %0h, not %0h", op, 2048'(seen), 2048'(right));
      agreeing++;
    end
    $display("%0d vectors agree", agreeing);
    $finish;
  end

endmodule
