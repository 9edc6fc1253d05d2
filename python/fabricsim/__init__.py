"""Runs the fabricsim program and returns its results as pandas DataFrames.

Each command of the program is a function here, and each flag is a keyword:

    fabricsim.sweep("mikant:4,5", routers=["go-back"], rates=[0.1, 0.2])

help(fabricsim.sweep) lists a command's options. The program is the one that $FABRICSIM names,
or else the first on the PATH.
"""

from ._commands import Command, command_named, command_names, to_networkx
from ._figures import Figures, figures
from ._program import FabricsimError, FabricsimWarning, InputError

__all__ = ["FabricsimError", "FabricsimWarning", "Figures", "InputError", "figures", "to_networkx"]


def __getattr__(name: str) -> Command:
    if name.startswith("_") or name not in command_names():
        raise AttributeError(f"fabricsim has no command {name!r}")
    return command_named(name)


def __dir__() -> list[str]:
    return __all__ + command_names()
