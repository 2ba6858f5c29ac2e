// Enough GTP to test a JavaScript library: hoshi conform -- node examples/toy_board_gtp.js
const ToyBoard = require("./toy_board.js");

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
let board, komi = 0;
const signOf = (color) => (color[0].toLowerCase() === "b" ? 1 : -1);
const pointOf = (v) => (board.size - v.slice(1)) * board.size + COLUMNS.indexOf(v[0]);
const vertexOf = (p) => COLUMNS[p % board.size] + (board.size - Math.floor(p / board.size));

// A command returns its text, true for none, or false to refuse.
const commands = {
  name: () => "ToyBoard",
  list_commands: () => Object.keys(commands).join("\n"),
  boardsize: (size) => Boolean((board = new ToyBoard(Number(size)))),
  clear_board: () => commands.boardsize(board.size),
  komi: (points) => Number.isFinite((komi = Number(points))),
  play: (color, v) => (v === "pass" ? board.skipTurn() : board.place(signOf(color), pointOf(v))),
  undo: () => board.takeBack(),
  list_stones: (color) =>
    board.points.flatMap((sign, p) => (sign === signOf(color) ? vertexOf(p) : [])).join(" "),
  final_score: () => {
    const lead = board.areaLead() - komi;
    return lead === 0 ? "0" : `${lead > 0 ? "B" : "W"}+${Math.abs(lead)}`;
  },
  quit: () => process.exit(),
};

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...words] = line.split("#")[0].trim().split(/\s+/);
  if (!name) return;
  const answer = Object.hasOwn(commands, name) && commands[name](...words);
  process.stdout.write(answer === false ? "? refused\n\n" : `= ${answer === true ? "" : answer}\n\n`);
});
