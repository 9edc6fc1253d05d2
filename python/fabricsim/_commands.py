"""Makes a function of each command that the program says it has."""

import functools
import inspect
import json
import keyword
import tempfile
from pathlib import Path
from typing import Any, Protocol

import pandas

from ._figures import Figures, dated_pictures
from ._program import program_path, run_program
from ._words import flag_words, operand_words


class Command(Protocol):
    def __call__(self, *operands: Any, **options: Any) -> Any:
        """Gives a DataFrame, but Figures for plot and draw, and text for export and submit."""


@functools.cache
def _commands_of(program: str) -> dict[str, Any]:
    return {
        name.replace("-", "_"): {"name": name, **command}
        for name, command in json.loads(run_program(["--commands"])).items()
    }


def command_names() -> list[str]:
    return list(_commands_of(program_path()))


def _keyword_of(flag: str) -> str:
    name = flag.replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


def _frame_of(rows: list[dict[str, Any]]) -> pandas.DataFrame:
    """Whole numbers and truths keep their types where some are missing."""
    columns = {}
    for name in {name: None for row in rows for name in row}:
        values = [row.get(name) for row in rows]
        kinds = {type(value) for value in values if value is not None}
        if kinds in ({int}, {bool}) and None in values:
            columns[name] = pandas.array(values, dtype="Int64" if int in kinds else "boolean")
        elif str in kinds and len(kinds) > 1:  # Arrow's columns have one type.
            columns[name] = pandas.Series([None if item is None else str(item) for item in values])
        else:
            columns[name] = pandas.Series(values, dtype=None if kinds else float)
    return pandas.DataFrame(columns)


def _help_of(command: dict[str, Any], options: dict[str, Any]) -> str:
    lines = [
        f"{command['help']}.",
        "",
        f"In a shell: fabricsim {command['name']} {command['example']}",
    ]
    for flag, option in options.items():
        name = "*operands" if option["form"] == "positional" else _keyword_of(flag)
        value = "bool" if option["form"] == "switch" else option["value"]
        lines += ["", f"{name} : {value}" if value else name, f"    {option['help']}"]
    return "\n".join(lines)


def command_named(name: str) -> Command:
    command = _commands_of(program_path())[name]

    def call(*operands: Any, **options: Any) -> Any:
        out = Path(options.get("out") or ".")
        before = dated_pictures(out)
        with tempfile.TemporaryDirectory() as scratch:
            # A run that is kept can only be repeated if its inputs are kept too.
            keeps = options.get("out") and (command["output"] == "rows" or name == "submit")
            inputs = out / "inputs" if keeps else Path(scratch)
            words = [command["name"]]
            for key, value in options.items():
                flag = key.rstrip("_").replace("_", "-")
                words += flag_words(flag, value, command["options"].get(flag, {}), inputs)
            if command["output"] == "rows":
                words.append("--format=json")
            table_name = "results" if name == "plot" else "network"
            output = run_program(words + operand_words(operands, table_name, inputs))
        drawn = Figures(sorted(path for path, _ in dated_pictures(out) - before))

        if command["output"] != "rows":
            return drawn if command["output"] == "figures" else output
        # An MPI program's own output comes before the results.
        printed, bracket, rows = ("\n" + output).rpartition("\n[")
        if printed:
            print(printed[1:])
        results = _frame_of(json.loads(bracket + rows))
        results.attrs["figures"] = [str(path) for path in drawn]  # Parquet keeps attrs as JSON.
        return results

    listed = {
        flag: option
        for flag, option in command["options"].items()
        if option["listed"] and flag != "format"
    }
    parameters = (
        [inspect.Parameter("operands", inspect.Parameter.VAR_POSITIONAL)]
        + [
            inspect.Parameter(_keyword_of(flag), inspect.Parameter.KEYWORD_ONLY, default=None)
            for flag, option in listed.items()
            if option["form"] != "positional"
        ]
        + [inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD)]
    )
    call.__name__ = call.__qualname__ = name
    call.__module__ = "fabricsim"
    call.__doc__ = _help_of(command, listed)
    call.__dict__["__signature__"] = inspect.Signature(parameters)
    return call


def to_networkx(network: Any, **faults: Any) -> Any:
    """The network as a networkx graph of its switches and nodes, less what the faults kill."""
    import networkx

    return networkx.parse_graphml(command_named("export")(network, to="graphml", **faults))
