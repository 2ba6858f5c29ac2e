/* kernel.c with the interface for one board at a time, so that `hoshi bench --kernel` also times it
 * as a tree search would use it. It has no undo, and so is timed with a copy for each move. */
#include <stdlib.h>

#include "kernel.c"

static void* board_create(int size) {
  struct board* board = malloc(sizeof *board);
  if (!board) abort();
  *board = empty_board(size);
  return board;
}

static void board_copy(void* to, const void* from) {
  *(struct board*)to = *(const struct board*)from;
}

static int board_play(void* board, int move) { return play(board, move); }

static int board_legal_moves(const void* handle, int16_t* points) {
  const struct board* board = handle;
  int count = 0;
  for (int point = 0; point < board->size * board->size; ++point) {
    struct board next = *board;
    if (play(&next, point)) points[count++] = (int16_t)point;
  }
  return count;
}

static void board_stones(const void* handle, uint8_t* points) {
  const struct board* board = handle;
  for (int point = 0; point < board->size * board->size; ++point)
    points[point] = board->cells[cell_of(board, point)];
}

const struct hoshi_board* hoshi_get_board(void) {
  static const struct hoshi_board functions = {
      .version = HOSHI_BOARD_VERSION,
      .create = board_create,
      .destroy = free,
      .copy = board_copy,
      .play = board_play,
      .legal_moves = board_legal_moves,
      .stones = board_stones,
  };
  return &functions;
}
