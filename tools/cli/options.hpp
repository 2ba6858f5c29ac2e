// The flags that several commands have, as their help describes them.
#pragma once

#include "command.hpp"

namespace hoshi::cli::option {

inline const Option size{"--size", "SIZE", "1 to 25, or columns x rows such as 7x4 [19]"};
inline const Option rules{
    "--rules", "NAME",
    "chinese, tromp-taylor, aga, new-zealand, ing, japanese, korean or dunhuang"};
inline const Option ko{"--ko", "RULE", "simple, positional, situational or natural-situational"};
inline const Option suicide{"--suicide", "RULE", "forbidden, multi-stone or any"};
inline const Option komi{"--komi", "POINTS", "A multiple of 0.5"};
inline const Option handicaps{"--handicap", "N",
                              "0, 1 (no komi), 2 or more stones, or a range such as 2-9 [0]"};
inline const Option placement{"--placement", "KIND",
                              "Of handicap stones: gtp, chinese, japanese or free [gtp]"};
inline const Option stones{"--stones", "POINTS", "Handicap stones on named points, such as D4,Q16"};
inline const Option seed{"--seed", "N", "The same seed gives the same results [1]"};
inline const Option threads{"--threads", "N",
                            "The results are the same at any number [every core]"};
inline const Option backend{"--backend", "NAME",
                            "auto, reference, scalar, sse4.2, avx2, avx512 or neon [auto]"};
inline const Option network{"--network", "FILE", "A KataGo .bin.gz or .bin [the built-in network]"};
inline const Option shard{"--shard", "I/N", "Do only part I of N of the job, from 0 [0/1]"};
inline const Option json{"--json", "", "Print JSON alone on stdout"};

}  // namespace hoshi::cli::option
