"""Settle every hand of a .phhs file with PokerKit, and print the finishing stacks as JSON."""

import json
import sys

from pokerkit import HandHistory

with open(sys.argv[1], "rb") as file:
    stacks = []
    for history in HandHistory.load_all(file):
        for state in history:
            pass
        stacks.append([float(stack) for stack in state.stacks])

json.dump(stacks, sys.stdout)
