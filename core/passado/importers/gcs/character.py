"""A sheet from a GCS file. The scores that GCS calculated are trusted over our own tables."""

from math import ceil

from passado.editions.fourth import derived
from passado.errors import BadFile
from passado.importers.attacks import with_effects_read
from passado.importers.entries import levels_of
from passado.importers.gcs.armor import SKULL_DR, read_armor, read_plan
from passado.importers.gcs.document import SAVE_AGAIN, Document, Totals, enabled, parse
from passado.importers.gcs.entries import read_entries
from passado.importers.gcs.load import carried, pounds
from passado.importers.gcs.shields import included_bonus
from passado.importers.gcs.weapons import read_weapons
from passado.importers.imported import Imported, finished
from passado.importers.scores import encumbrance, is_spent, portrait, with_scores
from passado.importers.terms import body_of
from passado.model.sheet import Sheet
from passado.traits.build import carrying_share
from passado.traits.injury_tolerance import lacks_brain
from passado.traits.registry import known_traits


def read_gcs(text: str, unnamed: str) -> Imported:
    document = parse(text)
    warnings: list[str] = []
    profile = document.profile
    entries = read_entries(document)
    traits = levels_of(entries)
    sheet = _with_attributes(Sheet(name=profile.name or unnamed), document, warnings).but(
        size=int(profile.size) + document.bonus_to("sm"),
        body=body_of(traits),
        male=not profile.gender.casefold().startswith(("f", "w")),
        left_handed=profile.handedness.casefold().startswith("l"),
        traits=traits,
        entries=entries,
        skills={
            row.name: int(row.level)
            for row in enabled((*document.skills, *document.spells))
            if row.level > 0
        },
        portrait=portrait(profile.portrait, warnings),
        armor=read_armor(
            document, warnings, bone=0 if lacks_brain(known_traits(traits)) else SKULL_DR
        ),
        plan=read_plan(document, warnings),
    )
    sheet = _under_load(sheet, document, warnings)
    sheet = sheet.but(weapons=read_weapons(sheet, document, warnings))
    sheet = with_effects_read(sheet, warnings)
    if off := [row.name for row in (*document.abilities, *document.gear) if row.switched_off]:
        warnings.append(f"Switched off on the sheet, so without their bonuses: {'; '.join(off)}.")
    return finished(sheet, warnings, left=_spent_pools(document))


def _with_attributes(sheet: Sheet, document: Document, warnings: list[str]) -> Sheet:
    stored = {each.attr_id: each.value for each in document.attributes if each.value is not None}
    if not stored.keys() & {"st", "dx", "iq", "ht"}:
        raise BadFile(f"it holds no calculated scores; {SAVE_AGAIN}")
    return with_scores(sheet, stored, document.calc.thrust if document.calc else "", warnings)


def _under_load(sheet: Sheet, document: Document, warnings: list[str]) -> Sheet:
    totals = document.calc or Totals()
    spent = _spent_pools(document)
    lift = _basic_lift(sheet, document, warnings, tired="fp" in spent) * carrying_share(
        sheet.traits
    )
    load = carried(document.equipment, warnings)
    level = encumbrance(load, lift, warnings)

    # GCS halves its lists for the hurt and the weary, and rounding hides what they were.
    if spent or len(totals.move) != 5 or len(totals.dodge) != 5:
        move, dodge = _unhurt_move_and_dodge(sheet, document, level)
    else:
        move, dodge = int(totals.move[level]), int(totals.dodge[level])
    dodge = max(1, dodge - included_bonus(document, "dodge"))
    return sheet.but(basic_lift=lift, load=load, encumbrance=level, move=move, dodge=dodge)


def _unhurt_move_and_dodge(sheet: Sheet, document: Document, level: int) -> tuple[int, int]:
    """Returns Move and Dodge at full HP and FP, as GCS works them out."""
    own_move, own_dodge = document.score("move"), document.score("dodge")
    move = derived.move(sheet.basic_move if own_move is None else int(own_move), level)
    bonus = document.calc.dodge_bonus if document.calc else None
    if own_dodge is not None:
        # The features that raise Dodge are inside the attribute.
        return move, int(own_dodge + (bonus or 0)) - level
    bonus = document.bonus_to("dodge") if bonus is None else bonus
    return move, derived.dodge(sheet.basic_speed, level, {}) + int(bonus)


def _spent_pools(document: Document) -> dict[str, float | None]:
    pools = (each for each in document.attributes if each.attr_id in ("hp", "fp"))
    return {pool.attr_id: pool.current for pool in pools if is_spent(pool.current, pool.value)}


def _basic_lift(sheet: Sheet, document: Document, warnings: list[str], *, tired: bool) -> float:
    totals = document.calc or Totals()
    st = int(document.score("lifting_st") or sheet.st) + int(totals.lifting_st_bonus)
    stored = pounds(totals.basic_lift, warnings)
    halved = tired and stored <= derived.basic_lift(ceil(st / 2)) + 1
    return derived.basic_lift(st) if halved or not stored else stored
