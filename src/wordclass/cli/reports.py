"""The ``--json`` and ``--html`` options, for the commands that report."""

from __future__ import annotations

import argparse
import json
from collections.abc import Mapping

__all__ = ["add_report_options", "print_json"]


def add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    parser.add_argument("--html", metavar="FILE", help="also write an HTML page with charts")


def print_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))
