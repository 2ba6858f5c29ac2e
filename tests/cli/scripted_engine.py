"""A GTP program that answers from its arguments, such as genmove=A1,pass or boardsize=?no.

A command's answers are given in turn, and the last one from then on. Other commands succeed.
"""

import sys
import time


def main() -> None:
    script = {"genmove": ["pass"], "name": ["Script"]}
    for argument in sys.argv[1:]:
        command, _, listed = argument.partition("=")
        script[command] = listed.split(",")
    for line in sys.stdin:
        command = line.split()[0]
        answers = script.get(command, [""])
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        if answer == "crash":
            sys.exit(3)
        if answer == "hang":
            time.sleep(600)
        print(answer if answer.startswith("?") else f"= {answer}", end="\n\n", flush=True)
        if command == "quit":
            return


if __name__ == "__main__":
    main()
