"""Runs llama.cpp's converter in this process, which saves importing torch for each model."""

import runpy
import sys
from unittest.mock import patch


def convert(script: str, arguments: list[str]) -> None:
    sys.path.insert(0, script.rpartition("/")[0])
    with patch.object(sys, "argv", [script, *arguments]):
        runpy.run_path(script, run_name="__main__")
