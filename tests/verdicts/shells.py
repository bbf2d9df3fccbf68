"""Ways to clock a converter's `result` out to `y`, each with the faults that can be planted in it.

CLOCKED starts a block with a reset, which RESET tests. `[[right|kind:wrong|...]]` is a place for a
fault, and the shell is right where all of them take their first choice. OR stands for ||.
"""
from dataclasses import dataclass

VALID = ("in_valid", "out_valid")
READY = VALID + ("in_ready", "out_ready")


@dataclass
class Shell:
    controls: tuple
    text: str
    latency: int = -1  # if it has no handshake


SHELLS = [
    Shell((), "assign y = result;", 0),
    Shell(("clk",), """reg [7:0] first, second;
always @(posedge clk) first [[<=|race:=]] result;
always @(posedge clk) second <= first;
assign y = second;""", 2),
    Shell(("clk", "rst"), """reg [7:0] held, scratch;
CLOCKED if (RESET) held <= 0; else begin scratch = ~result; held <= ~scratch; end
assign y = held;""", 1),
    Shell(("clk",), """reg [7:0] first, second; reg late;
always @* late <= clk;
always @(posedge clk) first <= result;
always @(posedge [[clk|race:late]]) second <= first;
assign y = second;""", 2),
    Shell(("clk", "rst") + VALID, """reg [8*DEPTH+7:0] data; reg [DEPTH:0] valid;
always @(posedge clk) data <= {data[8*DEPTH-1:0], in_valid ? result : 8'bx};
CLOCKED
  if (RESET) valid <= [[0|reset:{1'b0, valid[DEPTH-1:0]} << 1|reset:valid & 2]];
  else valid <= {valid[DEPTH-1:0], in_valid};
assign y = data[8*DEPTH+:8];
assign out_valid = valid[DEPTH];"""),
    Shell(("clk", "rst") + VALID, """reg enable, valid; reg [7:0] held;
always @* if (!clk) enable = in_valid;
wire gated = clk & enable;
always @(posedge gated) held <= result;
CLOCKED if (RESET) valid <= [[0|reset:valid]]; else valid <= in_valid;
assign y = held;
assign out_valid = valid;"""),
    Shell(("clk", "rst") + READY, """reg full; reg [7:0] held;
assign in_ready = [[!full OR out_ready|handshake:out_ready]];
CLOCKED if (RESET) full <= [[0|reset:full && !out_ready]]; else if (in_ready) full <= in_valid;
always @(posedge clk) if (in_ready) held <= result;
assign out_valid = [[full|handshake:full && out_ready]];
assign y = [[held|handshake:out_ready ? held : 8'd0|x:out_ready ? held : 8'bx]];"""),
    Shell(("clk", "rst") + READY, """reg full, spare_full, asked; reg [7:0] held, spare;
wire shows = [[full|handshake:full && asked]];
wire advances = !full OR (shows && out_ready);
assign in_ready = !spare_full;
CLOCKED
  if (RESET) begin full <= 0; spare_full <= [[0|reset:spare_full]]; asked <= 0; end
  else begin
    asked <= !advances && (asked OR out_ready);
    if (advances) full <= spare_full OR in_valid;
    spare_full <= !advances && (spare_full OR in_valid);
  end
always @(posedge clk) begin
  if (advances) held <= spare_full ? spare : result;
  if (!spare_full) spare <= result;
end
assign out_valid = shows;
assign y = held;"""),
    Shell(("clk", "rst") + READY, """reg [7:0] slots [0:1]; reg [1:0] writes, reads; reg blinks;
assign in_ready = writes != (reads ^ 2'd2);
assign out_valid = writes != reads[[|handshake: && !blinks]];
CLOCKED
  if (RESET) begin writes <= 0; reads <= 0; blinks <= 0; end
  else begin
    writes <= writes + {1'b0, in_valid && in_ready};
    reads <= reads + {1'b0, out_valid && out_ready};
    blinks <= out_valid && !out_ready;
  end
always @(posedge clk) if (in_valid && in_ready) slots[writes[0]] <= result;
assign y = slots[reads[0]];"""),
    Shell(("clk", "rst", "start", "busy", "done"), """reg [1:0] left; reg finished; reg [7:0] held;
assign busy = left != 0;
CLOCKED
  if (RESET) begin left <= [[0|reset:left >> 1]]; finished <= 0; end
  else begin
    finished <= left == 1;
    left <= busy ? left - 2'd1 : start ? 2'd3 : 2'd0;
  end
always @(posedge clk) if (!busy && start) held <= result;
assign done = finished;
assign y = held;"""),
]

# Each control's names, by the design's taste. A reset whose name says nothing may act either way.
NAMES = [
    {},
    {"clk": "clk_i", "in_valid": "in_valid_i", "out_valid": "out_valid_o",
     "in_ready": "in_ready_o", "out_ready": "out_ready_i"},
    {"clk": "aclk", "in_valid": "s_tvalid", "out_valid": "m_tvalid", "in_ready": "s_tready",
     "out_ready": "m_tready"},
    {"clk": "ck", "in_valid": "i_vld", "out_valid": "o_vld", "in_ready": "o_rdy",
     "out_ready": "i_rdy"},
]
RESETS = [("rst", 1), ("rst_n", 0), ("aresetn", 0), ("reset_local", 1), ("rst_l", 0),
          ("core_reset", 0), ("rst_neuron", 1), ("resetb", 1)]
