"""Seeded safetensors files, each a sound one with a few changes to its structure, its spelling or its bytes."""

import json
import math
import random
import struct
from collections.abc import Callable
from typing import Any

BITS = {
    "F4": 4,
    **dict.fromkeys(["F6_E2M3", "F6_E3M2"], 6),
    **dict.fromkeys(["BOOL", "U8", "I8", "F8_E5M2", "F8_E4M3", "F8_E8M0", "F8_E4M3FNUZ", "F8_E5M2FNUZ"], 8),
    **dict.fromkeys(["I16", "U16", "F16", "BF16"], 16),
    **dict.fromkeys(["I32", "U32", "F32"], 32),
    **dict.fromkeys(["C64", "F64", "I64", "U64"], 64),
}


class Raw(str):
    """JSON text that is written as it is, valid or not."""


class Pairs(list[Any]):
    """An object as a list of [key, value], so that keys can repeat."""


NAMES = ["a", "b.weight", "layers.0.w", "layers.00.w", "", " ", "é", "权重", "😀", "a\0b", 'q"\\', "\x7f", "dtype"]
SIZES = [0, 1, 2, 3, 2**31, 2**32, 2**61, 2**63 - 1, 2**63, 2**64 - 1, 2**64, -1]
ODD_TEXTS = r"""
    null true false -0 0.0 1.0 1e0 1E+2 1e999 -1e999 1e-999 01 +1 1. .5 0x1 NaN Infinity
    123456789012345678901234567890 "" "x" "1" "f32" "F8" "F\u00332" "\ud83d\ude00" "\ud800" "\udc00x" "\u0000" "\x"
    "\u12" "\/" 'x' [] [0] [1] [0,0] [0,0,0] [1,] [[1]] [null] {} {"F32":null} {"U8":{}} {"U8":[]} {"a":"b"}
    {"U8":null,"U8":null} {"a":1,} {"\ud800":1} {1:1}
"""
ODD_VALUES = [Raw(text) for text in ODD_TEXTS.split()]
ODD_BYTES = [
    *(bytes([byte]) for byte in b' \t\n\r\x0b\x0c\0\x1f\x7f\x80\xff{}[]:,"\\-.e019'),
    *(b"\xef\xbb\xbf", b"\xc2\xa0", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"/**/", b"{}"),
]


class Mutant:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.header = Pairs()
        self.data_size = 0
        if self.random.random() < 0.5:
            self.header.append(["__metadata__", Pairs([["format", "pt"], [self.random.choice(NAMES), "x"]])])
        for name in self.random.sample(NAMES, self.random.choice([0, 1, 1, 2, 2, 3, 3, 4, 6])):
            self.add_tensor(name)

    def add_tensor(self, name: str) -> None:
        dtype = self.random.choice(list(BITS))
        shape = [self.random.choice([0, 1, 1, 2, 2, 3, 4, 5]) for _ in range(self.random.randrange(4))]
        if BITS[dtype] < 8:
            shape.append(self.random.choice([1, 2, 4, 4, 8, 8]))
        offsets = [self.data_size, self.data_size + math.prod(shape) * BITS[dtype] // 8]
        self.header.append([name, Pairs([["dtype", dtype], ["shape", shape], ["data_offsets", offsets]])])
        self.data_size = offsets[1]

    def places(self, wanted: Callable[[Any], bool]) -> list[tuple[list[Any], int]]:
        """Each value that is wanted, as its holder and its position there."""
        found = []
        pending: list[list[Any]] = [self.header]
        while pending:
            node = pending.pop()
            slots = [(pair, 1) for pair in node] if isinstance(node, Pairs) else [(node, at) for at in range(len(node))]
            found += [(holder, at) for holder, at in slots if wanted(holder[at])]
            pending += [holder[at] for holder, at in slots if isinstance(holder[at], list)]
        return found

    def change(self, wanted: Callable[[Any], bool], into: Callable[[Any], Any]) -> None:
        if places := self.places(wanted):
            holder, at = self.random.choice(places)
            holder[at] = into(holder[at])

    def change_structure(self) -> None:
        pick = self.random.choice
        members = pick([self.header, *(holder[at] for holder, at in self.places(lambda v: isinstance(v, Pairs)))])
        at = self.random.randrange(len(members) + 1)
        match self.random.randrange(18):
            case 0 | 13 | 14:
                self.random.shuffle(members)
            case 1:
                del members[at : at + 1]
            case 2 if members:
                members.insert(at, list(pick(members)))
            case 3 | 4:
                members.insert(at, [pick([*NAMES, "__metadata__", "shape"]), pick(ODD_VALUES)])
            case 5 if members:
                pick(members)[0] = pick([*NAMES, "__metadata__", "Shape", Raw(r'"\u0064type"'), Raw(r'"\ud800"')])
            case 6:
                self.change(lambda value: True, lambda value: pick(ODD_VALUES))
            case 7:
                self.change(lambda v: isinstance(v, int), lambda v: pick([v - 1, v + 1, v * 2, pick(SIZES)]))
            case 8:
                self.change(lambda v: isinstance(v, str) and v in BITS, lambda v: pick([*BITS, Pairs([[v, None]])]))
            case 9:
                self.change(lambda v: isinstance(v, Pairs), lambda entry: [value for _, value in entry])
            case 10:
                self.change(lambda v: type(v) is list, lambda v: pick([v[::-1], v[1:], [*v, 1], [*v, *v]]))
            case 11:
                # An empty tensor, wherever it lies and however large its other sizes are.
                shape = [0, pick(SIZES), pick(SIZES)]
                self.random.shuffle(shape)
                offset = pick([0, 1, self.data_size, self.data_size + 1])
                entry = Pairs([["dtype", pick(list(BITS))], ["shape", shape], ["data_offsets", [offset, offset]]])
                self.header.append(["empty", entry])
            case 12:
                depth = pick([1, 30, 61, 62, 63, 64, 125, 126, 127, 200])
                members.insert(at, ["deep", Raw("[" * depth + "]" * depth)])
            case 15 | 16:
                # The reference passes over members that it does not know, but they must be JSON.
                self.change(lambda v: isinstance(v, Pairs), lambda entry: Pairs([*entry, ["x", pick(ODD_VALUES)]]))
            case _:
                self.add_tensor(pick(NAMES))

    def spell(self, value: Any, space: str, escapes: bool) -> str:
        if isinstance(value, Raw):
            return value
        if isinstance(value, Pairs):
            members = (f"{space}:{space}".join(self.spell(part, space, escapes) for part in pair) for pair in value)
            return "{" + space + f",{space}".join(members) + "}"
        if isinstance(value, list):
            return "[" + f"{space},".join(self.spell(item, space, escapes) for item in value) + space + "]"
        return json.dumps(value, ensure_ascii=escapes)

    def change_bytes(self, text: bytes) -> bytes:
        at = self.random.choice([0, len(text), *(self.random.randrange(len(text) + 1) for _ in range(4))])
        new = self.random.choice([b"", self.random.randbytes(1), *self.random.choices(ODD_BYTES, k=4)])
        return text[:at] + new + text[at + self.random.choice([0, 0, 1, 1, 5]) :]

    def file(self) -> bytes:
        pick = self.random.choice
        part = pick(["structure"] * 7 + ["header bytes"] * 2 + ["frame"])
        for _ in range(pick([1, 1, 1, 2, 3]) if part == "structure" else 0):
            self.change_structure()
        text = self.spell(self.header, pick(["", "", " ", "\r\n\t"]), pick([True, False])).encode()
        text += b" " * pick([0, -len(text) % 8])
        for _ in range(pick([1, 1, 2]) if part == "header bytes" else 0):
            text = self.change_bytes(text)
        whole = struct.pack("<Q", len(text)) + text + bytes(self.data_size)
        if part != "frame":
            return whole
        length = pick([0, 1, len(text) - 1, len(text) + 1, len(whole), 100_000_000, 100_000_001, 2**63, 2**64 - 1])
        cut = self.random.randrange(len(whole))
        return pick([struct.pack("<Q", length) + whole[8:], whole[:cut], whole + b"\0", self.change_bytes(whole)])


def mutated_file(seed: int) -> bytes:
    return Mutant(seed).file()
