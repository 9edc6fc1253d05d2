"""Turns Python values into the words of a command line."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [f"{old}={new}" for old, new in value.items()]
    is_single = isinstance(value, (str, pandas.DataFrame)) or _is_graph(value)
    return [value] if is_single or not isinstance(value, Iterable) else list(value)


def _is_graph(value: Any) -> bool:
    return hasattr(value, "adjacency") and hasattr(value, "is_multigraph")


def _graphml_of(graph: Any) -> str:
    import networkx

    # GraphML holds only single values, and no setting of a network is anything else.
    plain = graph.copy()
    of_nodes = [data for _, data in plain.nodes(data=True)]
    for data in [plain.graph, *of_nodes, *(data for _, _, data in plain.edges(data=True))]:
        for key in [key for key, value in data.items() if not pandas.api.types.is_scalar(value)]:
            del data[key]
    if len({str(node) for node in plain}) < len(plain):
        raise ValueError("two vertices of the graph have the same name as text; relabel them")
    return "\n".join(networkx.generate_graphml(plain))


def _saved(text: str, name: str, folder: Path) -> str:
    """Different inputs never share a path, so no run replaces the input of another."""
    path = folder / hashlib.sha256(text.encode()).hexdigest()[:12] / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return str(path)


def operand_words(operands: Iterable[Any], folder: Path) -> list[str]:
    """Graphs and tables are written to files in the folder."""
    words: list[str] = []
    for item in (item for operand in operands for item in _items(operand)):
        if _is_graph(item):
            name = re.sub(r"[/\0]", "-", str(item.name)) or f"graph{len(words) + 1}"
            words.append(_saved(_graphml_of(item), name + ".graphml", folder))
        elif isinstance(item, pandas.DataFrame):
            words.append(_saved(item.to_csv(index=False), "results.csv", folder))
        else:
            word = _text(item)
            words.append(
                "./" + word if word.startswith("-") and "--" not in [*words, word] else word
            )
    return words


def _text(value: Any) -> str:
    if pandas.api.types.is_bool(value):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def flag_words(flag: str, value: Any, is_repeated: bool) -> list[str]:
    """None stands for the default."""
    if value is None:
        return []
    texts = [_text(item) for item in _items(value)]
    if not texts:
        raise ValueError(f"{flag} is an empty list; give a value, or None for the default")
    return [f"--{flag}={text}" for text in (texts if is_repeated else [",".join(texts)])]
