"""Prints the share of a folder's sheets whose fighting traits and attacks are all played.

python benchmarks/sheets_played.py FOLDER [--each]
"""

import argparse
from collections import Counter
from pathlib import Path

from passado import BadFile, read_sheets
from passado.armory.parts import fighting_reminders
from passado.traits.registry import split_trait

SUFFIXES = {".gcs", ".gca5", ".xml", ".txt"}
COMMONEST = 25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", action="store_true", help="list every sheet's reminders")
    arguments = parser.parse_args()
    sheets = []
    for path in sorted(p for p in arguments.folder.rglob("*") if p.suffix.lower() in SUFFIXES):
        try:
            sheets += [each.sheet for each in read_sheets(path)]
        except BadFile as error:
            print(f"Not read: {error}")
    if not sheets:
        raise SystemExit(f"There are no sheets in {arguments.folder}.")
    reminders = [fighting_reminders(sheet) for sheet in sheets]
    whole = reminders.count([])
    print(f"{whole} of {len(sheets)} sheets play whole: {whole / len(sheets):.0%}.")
    counts = Counter(
        name
        for parts in reminders
        for name in {(p.kind, split_trait(p.name)[0].rstrip(" 0123456789")) for p in parts}
    )
    print("The commonest reminders, with the number of sheets that have each:")
    for (kind, name), count in sorted(counts.items(), key=lambda c: (-c[1], c[0]))[:COMMONEST]:
        print(f"{count:5}  {name} ({kind})")
    for sheet, parts in zip(sheets, reminders, strict=True):
        if arguments.each and parts:
            print(f"\n{sheet.name}", *(f"  {p.kind}: {p.name}  {p.words}" for p in parts), sep="\n")


if __name__ == "__main__":
    main()
