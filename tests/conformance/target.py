"""The framework that this run ports to, which the environment names so that workers inherit it."""

import os
import sys

from tests.support.programs import MINDSPORE_PYTHON

NAME = os.environ.get("TORCHPORT_TARGET", "paddle")
IS_PADDLE = NAME == "paddle"
PYTHON = sys.executable if IS_PADDLE else MINDSPORE_PYTHON
