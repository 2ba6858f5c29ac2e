/* An adapter for your own Go board: a shared library that defines hoshi_get_board(). With it,
 * `hoshi bench --kernel ./mine.so` checks and times the board, and `hoshi conform --kernel` tests
 * its rules. This is C99, and there is nothing to link.
 *
 * A board has size x size points, numbered in reading order from 0 at the top left. It begins
 * empty, and the colours alternate from Black. Play may go on after two passes. Use one thread. */
#ifndef HOSHI_KERNEL_H
#define HOSHI_KERNEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { HOSHI_BOARD_VERSION = 2, HOSHI_KERNEL_VERSION = 2 };
enum { HOSHI_MAX_SIZE = 25, HOSHI_PASS = -1, HOSHI_MOVES_PER_POINT = 3 };

/* What a point holds. */
enum { HOSHI_EMPTY = 0, HOSHI_BLACK = 1, HOSHI_WHITE = 2 };

/* No stone may retake a ko at once, nor under superko recreate an earlier board: any, or one with
 * the same player to move, or such a one that a pass did not create. A pass is always legal. */
enum {
  HOSHI_SIMPLE_KO = 0,
  HOSHI_POSITIONAL_SUPERKO = 1,
  HOSHI_SITUATIONAL_SUPERKO = 2,
  HOSHI_NATURAL_SITUATIONAL_SUPERKO = 3
};

enum { HOSHI_NO_SUICIDE = 0, HOSHI_MULTI_STONE_SUICIDE = 1, HOSHI_ANY_SUICIDE = 2 };

/* An optional function may be null. All boards that exist at one time have the same size. */
struct hoshi_board {
  uint32_t version; /* HOSHI_BOARD_VERSION */

  void* (*create)(int size);
  void (*destroy)(void* board);
  void (*copy)(void* to, const void* from);
  /* Plays a point or HOSHI_PASS and returns 1, or for an illegal move changes nothing and returns
   * 0. */
  int (*play)(void* board, int move);
  /* Optional. Takes back the last move, as far back as the board's creation or the copy to it. */
  void (*undo)(void* board);
  /* Optional. Writes the legal points in any order, without the pass, and returns their number. */
  int (*legal_moves)(const void* board, int16_t* points);
  /* Writes what each point holds. It is not timed. */
  void (*stones)(const void* board, uint8_t* points);
  /* Optional. Returns Black's area minus White's, where a colour's area is its stones and the empty
   * points that reach that colour alone. It has to be right at least on a finished board, where
   * each empty point has stones of one colour on all sides. */
  int (*lead)(const void* board);
  /* Optional. Plays one game on from the board, which stays as it is, by any policy. It may ignore
   * the seed. It writes the moves, at most HOSHI_MOVES_PER_POINT * size * size of them, and the
   * lead at the end, and returns the number of moves. */
  int (*playout)(const void* board, uint64_t seed, int16_t* moves, int32_t* lead);

  uint32_t sizes;   /* Bit n is set if it plays on n x n. */
  uint32_t ko;      /* Such as HOSHI_SIMPLE_KO. */
  uint32_t suicide; /* Such as HOSHI_NO_SUICIDE. */
};

__attribute__((visibility("default"))) const struct hoshi_board* hoshi_get_board(void);

/* The rest is for an engine that plays many games at once in SIMD lanes, and so needs whole
 * batches. It defines hoshi_get_kernel(). If it has a board too, the sizes and the rules here count
 * for both. */

struct hoshi_line {
  const int16_t* moves;
  int32_t length;
};

/* A position as bits: a word for each row from the top, with the left column in the lowest bit. */
struct hoshi_planes {
  uint32_t black[HOSHI_MAX_SIZE];
  uint32_t white[HOSHI_MAX_SIZE];
};

/* Every function is optional. The pointers that a call gets hold only until it returns. */
struct hoshi_kernel {
  uint32_t version; /* HOSHI_KERNEL_VERSION */
  uint32_t sizes;
  uint32_t ko;

  /* Plays each line up to its first illegal move. For line i it writes the number of moves played
   * to played[i], and the points after them from boards[i * size * size] on. */
  void (*replay)(int size, size_t count, const struct hoshi_line* lines, int32_t* played,
                 uint8_t* boards);
  /* Writes the lead of each position, which is given twice: from boards[i * size * size] on, and in
   * planes[i]. */
  void (*score)(int size, size_t count, const uint8_t* boards, const struct hoshi_planes* planes,
                int32_t* leads);
  /* Plays games from the empty board, the same ones for the same seed and count, and writes the
   * length and the lead of each. `moves` is null in timed calls; otherwise the moves of game i go
   * from moves[i * HOSHI_MOVES_PER_POINT * size * size] on. */
  void (*playouts)(int size, size_t count, uint64_t seed, int32_t* lengths, int32_t* leads,
                   int16_t* moves);

  uint32_t suicide;
};

__attribute__((visibility("default"))) const struct hoshi_kernel* hoshi_get_kernel(void);

#ifdef __cplusplus
}
#endif

#endif
