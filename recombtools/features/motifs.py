"""Consensus sites of proteins that open chromatin or place breaks, and other landmarks of a gene.

A few thousand hotspots are too few to learn such rare words from, so the landscape network is handed their counts.
"""

import numpy as np

_IUPAC = {"R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC", "H": "ACT", "V": "ACG", "N": "ACGT"}

# Each group is read in one pass, at the same eight or fewer offsets. Where patterns overlap, the first wins.
MOTIF_GROUPS: dict[tuple[int, ...], dict[str, str]] = {
    tuple(range(8)): {
        "Reb1": "TTACCCGN",
        "Reb1, weak": "TTACCCTN YYACCCGN TAACCCGN",
        "Rap1": "CACCCANA AACCCANA CATCCGTA",
        "Cbf1": "TCACGTGN",
        "Bas1, Gcn4": "TGACTCNN",
        "Ume6": "GCCGCCNN",
        "Mbp1": "ACGCGTNN",
        "Rsc3": "CGCGNNNN",
        "Dot6 (PAC)": "GATGAGNN",
        "Sfp1 (RRPE)": "AAAWTTTT",
        "Rpn4": "GTGGCAAA",
        "Msn2": "CCCCTNNN",
        "Fkh1": "GTAAACAN",
        "Ndt80": "CRCAAAAN",
        "Hap2": "CCAATNNN",
        "Gln3": "GATAAGNN",
        "Met31": "AACTGTGG AAACTGTG",
        "Swi4": "CRCGAAAN",
        "Hsf1": "TTCTAGAA TTCYRGAA",
        "Mig1": "CCCCGCNN",
        "Pdr1": "TCCGYGGA",
        "Tbf1": "ARCCCTAA",
        "Ste12": "TGAAACAN",
        "Sko1": "TGACGTNN TTACGTAA",
        "Gcr1": "CTTCCWNN",
        "Swi5": "RCCAGCRN",
        "Ino2": "CATGTGAA",
        "tRNA box B": "GTTCGANT",
        "Ty end": "TGTTGGAA",
        "splice donor": "GTATGTNN",
        "branch point": "TACTAACN",
        "3' efficiency element": "TATATANN TACATANN",
        "TATA box": "TATAAAWR",
        "3' positioning element": "AATAAANN",
        "poly(A), 8": "AAAAAAAA",
        "poly(A), 6": "AAAAAANN",
        "start codon in context": "AAAATGNN AMAATGKC",
    },
    (0, 1, 2, 3, 4, 10, 11, 12): {
        "Abf1": "RTCAYACG",
        "Abf1, weak": "RTCRYACG NTCAYACG RTCRNACG",
        "Abf1, half": "RTCAYAYR",
    },
    (0, 1, 3, 4, 6, 9, 10, 12): {"PRDM9-A": "CCCCTCCC"},
}


def motif_columns(offsets: tuple[int, ...]) -> np.ndarray:
    """For each word at these offsets, its motif's place in the group; other words get the place after the last."""
    patterns = list(MOTIF_GROUPS[offsets].values())
    table = np.full((4,) * len(offsets), len(patterns))
    for column, spellings in reversed(list(enumerate(patterns))):
        for pattern in spellings.split():
            table[np.ix_(*(["ACGT".index(base) for base in _IUPAC.get(code, code)] for code in pattern))] = column
    return table.ravel()
