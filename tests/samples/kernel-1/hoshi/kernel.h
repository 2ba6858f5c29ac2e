/* Bring your own kernel: `hoshi bench --kernel ./mine.so` checks a shared library that defines
 * hoshi_get_kernel(), then times it beside hoshi. This is C99, and there is nothing to link.
 *
 * Every call hands over a whole batch. A scalar engine loops over it, and a batched one spreads it
 * over its lanes; each keeps its own board and its own random numbers. Use one thread. A call must
 * not rely on an earlier one, and the pointers hold only until it returns.
 *
 * The board has size x size points, numbered in reading order from 0 at the top left. Games begin
 * on the empty board, and the colours alternate from Black. Suicide is forbidden. */
#ifndef HOSHI_KERNEL_H
#define HOSHI_KERNEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { HOSHI_KERNEL_VERSION = 1, HOSHI_MAX_SIZE = 25, HOSHI_PASS = -1, HOSHI_MOVES_PER_POINT = 3 };

/* What a point holds. */
enum { HOSHI_EMPTY = 0, HOSHI_BLACK = 1, HOSHI_WHITE = 2 };

/* Under positional superko no stone may recreate an earlier board. A pass is always legal. */
enum { HOSHI_SIMPLE_KO = 0, HOSHI_POSITIONAL_SUPERKO = 1 };

/* Points and passes. It may go on after two passes. */
struct hoshi_line {
  const int16_t* moves;
  int32_t length;
};

/* A position as bits: a word for each row from the top, with the left column in the lowest bit. */
struct hoshi_planes {
  uint32_t black[HOSHI_MAX_SIZE];
  uint32_t white[HOSHI_MAX_SIZE];
};

/* Leave out a function by making it null. */
struct hoshi_kernel {
  uint32_t version; /* HOSHI_KERNEL_VERSION */
  uint32_t sizes;   /* Bit n is set if the kernel plays on n x n. */
  uint32_t ko;      /* HOSHI_SIMPLE_KO or HOSHI_POSITIONAL_SUPERKO */

  /* Plays each line up to its first illegal move: one on a stone, a suicide, or one that the ko
   * rule bars. For line i it writes the number of moves played to played[i], and the points after
   * them from boards[i * size * size] on. */
  void (*replay)(int size, size_t count, const struct hoshi_line* lines, int32_t* played,
                 uint8_t* boards);

  /* Counts positions, finished or not. Each is given twice, from boards[i * size * size] on and in
   * planes[i]: read whichever suits you. leads[i] is Black's area minus White's, where a colour's
   * area is its stones and the empty points that reach that colour alone. */
  void (*score)(int size, size_t count, const uint8_t* boards, const struct hoshi_planes* planes,
                int32_t* leads);

  /* Plays random games, the same ones for the same seed and count. A move is uniform over the legal
   * points that are not the mover's eyes, and a pass if there is none. An eye is a point whose
   * neighbours are all the mover's stones, and where the enemy stones on the diagonals, plus one on
   * the edge, are fewer than two. A game ends after two passes in a row, or after
   * cap = HOSHI_MOVES_PER_POINT * size * size moves.
   *
   * It writes game i's number of moves, with passes, to lengths[i], and its final lead by area to
   * leads[i]. `moves` is null in timed calls; otherwise the moves go from moves[i * cap] on. */
  void (*playouts)(int size, size_t count, uint64_t seed, int32_t* lengths, int32_t* leads,
                   int16_t* moves);
};

/* The function that every library exports. */
__attribute__((visibility("default"))) const struct hoshi_kernel* hoshi_get_kernel(void);

enum { HOSHI_BOARD_VERSION = 1 };

/* One board at a time, as a tree search uses it. The sizes and the ko rule are those of
 * hoshi_kernel, whose functions may then all be null. A board knows whose turn it is. */
struct hoshi_board {
  uint32_t version; /* HOSHI_BOARD_VERSION */

  void* (*create)(int size); /* An empty board. */
  void (*destroy)(void* board);
  void (*copy)(void* to, const void* from); /* Both have the same size. */
  /* Plays a point or HOSHI_PASS and returns 1, or for an illegal move changes nothing and returns
   * 0. */
  int (*play)(void* board, int move);
  /* Takes back the last move, as far back as the board's creation or the copy to it. It may be
   * null: then each move is tried on a copy. */
  void (*undo)(void* board);
  /* Writes the legal points in any order, without the pass, and returns their number. */
  int (*legal_moves)(const void* board, int16_t* points);
  /* Writes what each point holds. It is not timed. */
  void (*stones)(const void* board, uint8_t* points);
};

/* A library may export this too. */
__attribute__((visibility("default"))) const struct hoshi_board* hoshi_get_board(void);

#ifdef __cplusplus
}
#endif

#endif
