"""Bases as small integers: A, C, G, T are 0 to 3, and anything unknown is 4."""

import numpy as np

LETTERS = "ACGTN"
UNKNOWN = 4
_NOT_DNA = 255
_CODES = {"A": 0, "C": 1, "G": 2, "T": 3, "U": 3} | dict.fromkeys("NRYSWKMBDHVX", UNKNOWN)
_ENCODING = bytes(_CODES.get(chr(byte).upper(), _NOT_DNA) for byte in range(256))
_BLANKS = b" \t\r\n"


def encode(letters: bytes) -> bytes:
    """One code for each letter, blanks left out. Raises ValueError, with the cause, if this is not DNA."""
    codes = letters.translate(_ENCODING, _BLANKS)
    if _NOT_DNA in codes:
        strange = bytes(letter for letter in letters.translate(None, _BLANKS) if _ENCODING[letter] == _NOT_DNA)
        if strange.rstrip(b"*").isalpha() and set(strange.upper()) <= set(b"EFILPQZJO*"):
            raise ValueError(f"{chr(strange[0])!r} is not a base, so this looks like protein; give DNA")
        if strange[0] in b"-.":
            raise ValueError(f"{chr(strange[0])!r} is an alignment gap; remove the gaps, or write N for unknown bases")
        raise ValueError(f"{chr(strange[0])!a} is not a base; use A, C, G, T, U, N or IUPAC codes")
    return codes


def to_codes(letters: str) -> np.ndarray:
    return np.frombuffer(encode(letters.encode()), np.uint8)


def to_letters(codes: np.ndarray) -> str:
    return np.frombuffer(LETTERS.encode(), np.uint8)[codes].tobytes().decode()


def reverse_complement(codes: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    return np.minimum(np.uint8(3) - codes, UNKNOWN)[..., ::-1].copy()  # 3 - 4 wraps to 255.
