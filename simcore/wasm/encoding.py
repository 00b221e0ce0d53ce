"""The WebAssembly binary format, as far as we need it."""

from collections.abc import Sequence
from functools import lru_cache

I32, I64, F64, V128 = b"\x7f", b"\x7e", b"\x7c", b"\x7b"
BLOCK, LOOP, IF, ELSE, END = b"\x02\x40", b"\x03\x40", b"\x04\x40", b"\x05", b"\x0b"
UNREACHABLE, BR, BR_IF, CALL, SELECT = b"\x00", b"\x0c", b"\x0d", b"\x10", b"\x1b"
LOCAL_GET, LOCAL_SET, LOCAL_TEE = b"\x20", b"\x21", b"\x22"
I32_LOAD, I64_LOAD, F64_LOAD = b"\x28", b"\x29", b"\x2b"
I32_STORE, I64_STORE, F64_STORE = b"\x36", b"\x37", b"\x39"
I32_LOAD_8, I64_LOAD_8, I32_STORE_8 = b"\x2d", b"\x31", b"\x3a"  # The loads are unsigned.
I32_CONST, I64_CONST, F64_CONST = b"\x41", b"\x42", b"\x44"
I32_EQZ, I32_LE_S, I32_ADD, I32_SUB, I32_SHL = b"\x45", b"\x4c", b"\x6a", b"\x6b", b"\x74"
I32_AND, I64_ADD, I64_MUL, I64_DIV_S, I64_SHR_U = b"\x71", b"\x7c", b"\x7e", b"\x7f", b"\x88"
I32_SHR_U = b"\x76"
I32_WRAP, I64_EXTEND_S, I64_EXTEND_U = b"\xa7", b"\xac", b"\xad"
MEMORY_FILL = b"\xfc\x0b\x00"
PAGE = 65_536


@lru_cache(maxsize=8192)
def unsigned(number: int) -> bytes:
    """LEB128."""
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes([number & 0x7F])
    return bytes([number & 0x7F | 0x80]) + signed(number >> 7)


def i32(number: int) -> bytes:
    return I32_CONST + signed(number)


def simd(opcode: int) -> bytes:
    return b"\xfd" + unsigned(opcode)


def at(offset: int) -> bytes:
    """What follows a load or a store: no promise of alignment, and a fixed offset."""
    return b"\x00" + unsigned(offset)


def sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def vector(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)


def function(local_types: Sequence[bytes], code: bytes) -> bytes:
    return sized(vector([b"\x01" + each for each in local_types]) + code + END)


def module(functions: Sequence[bytes], memory_bytes: int, data: dict[int, bytes]) -> bytes:
    """Functions of two ints, of which the first is exported as `run`, and their memory."""
    pages = unsigned(memory_bytes // PAGE + 1)
    sections = {
        1: [b"\x60" + vector([I32, I32]) + vector([])],
        3: [b"\x00"] * len(functions),
        5: [b"\x01" + pages + pages],
        7: [sized(b"run") + b"\x00\x00", sized(b"memory") + b"\x02\x00"],
        10: functions,
        11: [b"\x00" + i32(start) + END + sized(content) for start, content in data.items()],
    }
    body = b"".join(bytes([number]) + sized(vector(items)) for number, items in sections.items())
    return b"\x00asm\x01\x00\x00\x00" + body
