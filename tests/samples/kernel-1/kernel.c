/* A whole kernel for `hoshi bench --kernel`, written to be read: it keeps no chains, and searches
 * for a liberty whenever it needs one. docs/guides/benchmarking.md says how to build and run it. */
#include <hoshi/kernel.h>
#include <stdbool.h>
#include <string.h>

/* Cells are points in a grid with a border, so that every point has four sides. */
enum { STRIDE = HOSHI_MAX_SIZE + 1, CELLS = (HOSHI_MAX_SIZE + 2) * STRIDE + 1, EDGE = 4 };
static const int sides[4] = {-STRIDE, -1, 1, STRIDE};
static const int corners[4] = {-STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1};

struct board {
  int size;
  int mover;
  int ko; /* The cell where the mover may not retake, or 0. */
  uint8_t cells[CELLS];
};

/* Connected cells that hold the same, and the OR of all that stands beside them. */
struct region {
  int count;
  int borders;
  int cells[CELLS];
};

static int opponent(int color) { return HOSHI_BLACK + HOSHI_WHITE - color; }

static int cell_of(const struct board* board, int point) {
  return (point / board->size + 1) * STRIDE + point % board->size + 1;
}

static struct board empty_board(int size) {
  struct board board = {.size = size, .mover = HOSHI_BLACK};
  memset(board.cells, EDGE, CELLS);
  for (int point = 0; point < size * size; ++point)
    board.cells[cell_of(&board, point)] = HOSHI_EMPTY;
  return board;
}

/* Finds the region on a cell. For a chain with a liberty it gives up, and returns false. */
static bool enclose(const struct board* board, int start, struct region* region) {
  bool seen[CELLS] = {false};
  seen[start] = true;
  region->cells[0] = start;
  region->count = 1;
  region->borders = 0;
  for (int i = 0; i < region->count; ++i) {
    for (int s = 0; s < 4; ++s) {
      const int side = region->cells[i] + sides[s];
      if (board->cells[side] != board->cells[start]) {
        if (board->cells[side] == HOSHI_EMPTY) return false;
        region->borders |= board->cells[side];
      } else if (!seen[side]) {
        seen[side] = true;
        region->cells[region->count++] = side;
      }
    }
  }
  return true;
}

/* Whether all sides of a cell are stones of one colour, or the edge. */
static bool is_surrounded(const struct board* board, int cell, int color) {
  for (int s = 0; s < 4; ++s) {
    if ((board->cells[cell + sides[s]] & (color | EDGE)) == 0) return false;
  }
  return true;
}

/* Plays a point or a pass. An illegal move changes nothing, and returns false. */
static bool play(struct board* board, int move) {
  const int enemy = opponent(board->mover);
  int ko = 0;
  if (move != HOSHI_PASS) {
    const int cell = cell_of(board, move);
    if (board->cells[cell] != HOSHI_EMPTY || cell == board->ko) return false;
    const bool may_begin_ko = is_surrounded(board, cell, enemy);
    board->cells[cell] = (uint8_t)board->mover;

    struct region chain;
    int taken = 0;
    for (int s = 0; s < 4; ++s) {
      const int side = cell + sides[s];
      if (board->cells[side] != enemy || !enclose(board, side, &chain)) continue;
      for (int i = 0; i < chain.count; ++i) board->cells[chain.cells[i]] = HOSHI_EMPTY;
      taken += chain.count;
      ko = may_begin_ko && taken == 1 ? side : 0;
    }
    if (enclose(board, cell, &chain)) {
      board->cells[cell] = HOSHI_EMPTY;
      return false;
    }
  }
  board->ko = ko;
  board->mover = enemy;
  return true;
}

static int lead_of(struct board board) {
  int lead = 0;
  for (int point = 0; point < board.size * board.size; ++point) {
    const int cell = cell_of(&board, point);
    if (board.cells[cell] == HOSHI_EMPTY) {
      struct region region;
      enclose(&board, cell, &region);
      const uint8_t owner = (uint8_t)(region.borders & ~EDGE);
      for (int i = 0; i < region.count; ++i) board.cells[region.cells[i]] = owner ? owner : EDGE;
    }
    lead += (board.cells[cell] == HOSHI_BLACK) - (board.cells[cell] == HOSHI_WHITE);
  }
  return lead;
}

static bool is_eye(const struct board* board, int cell) {
  if (!is_surrounded(board, cell, board->mover)) return false;
  int enemies = 0;
  int on_edge = 0;
  for (int c = 0; c < 4; ++c) {
    enemies += board->cells[cell + corners[c]] == opponent(board->mover);
    on_edge |= board->cells[cell + corners[c]] == EDGE;
  }
  return enemies + on_edge < 2;
}

/* From 0 to bound - 1, by a linear congruential generator. */
static int below(uint64_t* state, int bound) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (int)((*state >> 32) * (uint64_t)bound >> 32);
}

/* Draws among the empty points, and strikes off each that cannot be played. */
static int play_random(struct board* board, uint64_t* state) {
  int untried[CELLS];
  int count = 0;
  for (int point = 0; point < board->size * board->size; ++point) {
    if (board->cells[cell_of(board, point)] == HOSHI_EMPTY) untried[count++] = point;
  }
  while (count > 0) {
    const int slot = below(state, count);
    const int point = untried[slot];
    if (!is_eye(board, cell_of(board, point)) && play(board, point)) return point;
    untried[slot] = untried[--count];
  }
  play(board, HOSHI_PASS);
  return HOSHI_PASS;
}

static void replay(int size, size_t count, const struct hoshi_line* lines, int32_t* played,
                   uint8_t* boards) {
  for (size_t i = 0; i < count; ++i) {
    struct board board = empty_board(size);
    played[i] = 0;
    while (played[i] < lines[i].length && play(&board, lines[i].moves[played[i]])) ++played[i];
    for (int point = 0; point < size * size; ++point)
      *boards++ = board.cells[cell_of(&board, point)];
  }
}

static void score(int size, size_t count, const uint8_t* boards, const struct hoshi_planes* planes,
                  int32_t* leads) {
  (void)planes;
  struct board board = empty_board(size);
  for (size_t i = 0; i < count; ++i) {
    for (int point = 0; point < size * size; ++point)
      board.cells[cell_of(&board, point)] = *boards++;
    leads[i] = lead_of(board);
  }
}

static void playouts(int size, size_t count, uint64_t seed, int32_t* lengths, int32_t* leads,
                     int16_t* moves) {
  const int cap = HOSHI_MOVES_PER_POINT * size * size;
  for (size_t i = 0; i < count; ++i) {
    struct board board = empty_board(size);
    int length = 0;
    for (int passes = 0; passes < 2 && length < cap; ++length) {
      const int move = play_random(&board, &seed);
      passes = move == HOSHI_PASS ? passes + 1 : 0;
      if (moves) moves[i * (size_t)cap + (size_t)length] = (int16_t)move;
    }
    lengths[i] = length;
    leads[i] = lead_of(board);
  }
}

const struct hoshi_kernel* hoshi_get_kernel(void) {
  static const struct hoshi_kernel kernel = {
      .version = HOSHI_KERNEL_VERSION,
      .sizes = (2u << HOSHI_MAX_SIZE) - 2, /* From 1 x 1 to the largest. */
      .ko = HOSHI_SIMPLE_KO,
      .replay = replay,
      .score = score,
      .playouts = playouts,
  };
  return &kernel;
}
