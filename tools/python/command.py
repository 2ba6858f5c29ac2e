#!python
"""The wheel's `hoshi` command. The program lies in the package, where it finds its libraries."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec

# `pip install --target` puts this script in a folder beside the package.
beside = [os.path.dirname(os.path.dirname(os.path.realpath(__file__)))]
for spec in (PathFinder.find_spec("hoshi", beside), find_spec("hoshi")):
    if spec is not None and spec.origin is not None:
        os.execv(os.path.join(os.path.dirname(spec.origin), "bin", "hoshi"), sys.argv)
sys.exit("error: this Python does not find the package hoshi: install its wheel again")
