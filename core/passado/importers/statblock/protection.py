"""The DR that a stat block prints, such as `3 (torso only)`, `4/2*` or `4 torso, 2 limbs`."""

import re
from dataclasses import dataclass, field

from passado.armory.natural import has_hands
from passado.armory.notation import TYPE_PATTERN, damage_type
from passado.importers.statblock.labels import BODY_PARTS
from passado.importers.statblock.layout import Layout
from passado.importers.statblock.pieces import Piece
from passado.importers.statblock.scores import NOT_GIVEN
from passado.importers.statblock.traits import traits_in
from passado.importers.terms import summed
from passado.model.damage_kinds import ENERGIES, MATERIALS, kinds_named
from passado.model.sheet import Armor, Part, Sheet
from passado.traits.damage_resistance import (
    ALL_BUT_THE_EYES,
    PLACES,
    SPECIAL,
    natural_armor,
    with_modifiers,
)
from passado.wording import listed

_GARMENTS = {
    "helm|cap|hat|coif|hood": (Part.SKULL,),
    "boot|shoe|sandal|solleret": (Part.FOOT,),
    "glove|gauntlet": (Part.HAND,),
    "sleeve|bracer|vambrace|armband": (Part.ARM,),
    "legging|greave|pant|trouser": (Part.LEG,),
    "suit|full|hide|skin|fur|scales": ALL_BUT_THE_EYES,
}
_PLACE = re.compile(rf"(?i)\b({BODY_PARTS})s?\b")
_PLACE_NEXT = re.compile(rf"(?i)\([\0 ]*(?:{BODY_PARTS})s?\b(?![ :]*\d)")
_AMOUNT = re.compile(
    r"(?P<more>\+)?(?P<dr>\d{1,6}(?:,\d{3})?(?: ?\+ ?\d{1,6})*)"
    r"(?:/(?P<second>\d{1,6})(?! ?[a-z]{3}))?(?P<star>\*)?"
)
_KIND = "|".join((TYPE_PATTERN, *ENERGIES.values(), *MATERIALS.values(), "energy|physical"))
_ONE_KIND = rf"(?:{_KIND})(?![a-z])"
_KINDS = rf"{_ONE_KIND}(?:(?:/|,? or |,? and ){_ONE_KIND})*(?: attacks| damage| weapons)?"
_VERSUS = re.compile(rf"(?i)\b(?:vs\.?|versus|against) ({_KINDS})")
_MODIFIER = re.compile(rf"(?i)\b(?:{SPECIAL}|limited[,: (]+{_KINDS}(?:, {_KINDS})*|{_KINDS} only)")
_EXCEPT = re.compile(r"(?i)\b(?:except|but|not|no|none)\b")
_FLEXIBLE = re.compile(r"(?i)\b(?:tough skin|flexible)\b")
_NATURAL = re.compile(r"(?i)\b(?:natural|(?:thick )?(?:hide|fur|skin)|scales|shell|carapace)\b")
_FRONT = re.compile(r"(?i)\bfront\b")
_FILLER = re.compile(
    r"(?i)\b(?:only|on|to|the|and|all|over|covers|elsewhere|everywhere|armou?r|DR|partial|directional)\b|[+-]\d+%"
)
_AS_A_TRAIT = re.compile(r"(?i)(?:DR|Damage Resistance|Toughness)[ :(]*(?:DR )?(?=\d)")
_PD = re.compile(r"(?i)\bPD:? ?(\d)\b")
_OWN_DR = re.compile(r"(?i)\bDR:? ?(\d{1,4})(?:/(\d{1,4}))?(\*)?")


@dataclass
class _Clause:
    """A number, and where or against what it holds."""

    dr: int
    against: dict[str, int] = field(default_factory=dict)
    places: set[Part] = field(default_factory=set)
    left_out: set[Part] = field(default_factory=set)
    flexible: bool = False


def with_printed_dr(sheet: Sheet, layout: Layout) -> tuple[Armor, ...]:
    """Returns the sheet's armor with layers added for the printed DR.

    A DR among the scores is the total, armor included. One among the traits is natural, and adds.
    """
    special = [layer for layer in natural_armor(sheet.traits) if layer.on_top]
    return (*_with_plain_dr(sheet, layout, special), *special)


def _with_plain_dr(sheet: Sheet, layout: Layout, special: list[Armor]) -> tuple[Armor, ...]:
    """Returns the armor without the `special` layers that traits give, which a total includes."""
    warnings, hide = layout.report.warnings, []
    for piece in layout.lists["traits"]:
        if any(layer.on_top for layer in natural_armor(traits_in([piece.text]))):
            continue
        if label := _AS_A_TRAIT.match(piece.text):
            piece.restore(label.end(), len(piece.text))
            piece.label = "DR"
            hide += [layer.but(natural=True) for layer in _layers(piece, warnings)]
    total = layout.scores.get("dr")
    if total is None or total.take(NOT_GIVEN):
        return (*sheet.armor, *filter(_protects, hide))
    natural = bool(hide) or not has_hands(sheet) or bool(_NATURAL.search(total.text))
    printed = [
        _less_what_is_worn(
            _less_special(layer, special).but(natural=natural), sheet.armor, warnings
        )
        for layer in _layers(total, warnings)
    ]
    if hide and printed and printed[0].dr < hide[0].dr:
        warnings.append(f"The traits give DR {hide[0].dr}, but the printed {total.text} is used.")
    if any(layer.flexible for layer in hide) and printed and printed[0].dr == hide[0].dr:
        printed[0] = printed[0].but(flexible=True)
    return (*sheet.armor, *filter(_protects, printed))


def _protects(layer: Armor) -> bool:
    return bool(layer.covers) and (layer.dr > 0 or bool(layer.dr_against))


def _less_special(total: Armor, special: list[Armor]) -> Armor:
    """Returns a printed total without what the special layers of traits put in it."""
    within = [each for each in special if set(total.covers) <= set(each.covers)]
    counted, named = sum(each.dr for each in within), {k for e in within for k in e.dr_against}
    against = {k: max(0, dr - counted) for k, dr in total.dr_against.items() if k not in named}
    return total.but(dr=max(0, total.dr - counted), dr_against=against)


def _less_what_is_worn(total: Armor, worn: tuple[Armor, ...], warnings: list[str]) -> Armor:
    part = Part.TORSO if Part.TORSO in total.covers else next(iter(total.covers), None)
    under = sum(armor.dr for armor in worn if part in armor.covers)
    if not under or (total.on_top and not total.dr):
        return total
    if total.dr < under:
        warnings.append(f"DR {total.dr} is printed, but the {under} of the armor listed is used.")
    return total.but(dr=total.dr - under, dr_against={}, flexible=False, natural=True)


def _layers(piece: Piece, warnings: list[str]) -> list[Armor]:
    """Returns a layer of armor for each DR in the text. No two cover the same part."""
    modifiers = [found[0] for found in piece.take_all(_MODIFIER)]
    if len(re.findall(r"\d+", piece.rest)) == 1:
        modifiers += [found[0] for found in piece.take_all(_VERSUS)]
    flexible, front = bool(piece.take_all(_FLEXIBLE)), bool(piece.take(_FRONT))
    piece.take_all(_NATURAL)
    piece.take_all(_FILLER)
    clauses = _clauses(piece, warnings)
    layers = []
    for index, clause in enumerate(clauses):
        others = clauses[index + 1 :] if clause.places else clauses
        taken = {part for other in others for part in other.places}
        covers = (clause.places or set(ALL_BUT_THE_EYES)) - clause.left_out - taken
        layers.append(
            Armor(
                name="Armor",
                covers=tuple(part for part in Part if part in covers),
                dr=clause.dr,
                dr_against=clause.against,
                flexible=flexible or clause.flexible,
                front_only=front,
            )
        )
    if modifiers:
        layers = [with_modifiers(layer, modifiers) for layer in layers]
    piece.outcome = "; ".join(map(_described, layers)) or "there is no DR"
    return layers


def _clauses(piece: Piece, warnings: list[str]) -> list[_Clause]:
    """Parses a DR. A fragment with a number begins a clause, and any other extends the last."""
    clauses: list[_Clause] = []
    excepting = False
    for fragment in re.finditer(
        r"(?:[^,;()/]|(?<=\d)/(?=\d+\b(?! ?[a-z]{3}))|,(?=\d{3}))+", piece.rest
    ):
        text = fragment[0]
        amount, versus = _AMOUNT.search(text), _VERSUS.search(text)
        places = {part for word in _PLACE.findall(text) for part in PLACES[word.lower()]}
        excepting = bool(_EXCEPT.search(text)) or (excepting and not amount)
        rest = _AMOUNT.sub("", text, count=1)
        for pattern in (_VERSUS, _PLACE, _EXCEPT):
            rest = pattern.sub("", rest)
        if re.search(r"\w", rest) or (versus and not amount):
            continue
        is_placed = places or _PLACE_NEXT.match(piece.rest, fragment.end())
        if amount and versus and clauses:
            dr = summed(amount["dr"]) + (clauses[-1].dr if amount["more"] else 0)
            clauses[-1].against |= dict.fromkeys(_against(versus[1]), dr)
        elif amount and amount["more"] and clauses and not places:
            clauses[-1].dr += summed(amount["dr"])
        elif amount and not versus and (is_placed or all(each.places for each in clauses)):
            clause = _Clause(summed(amount["dr"].replace(",", "")), flexible=bool(amount["star"]))
            clause.dr += clauses[0].dr if clauses and amount["more"] else 0
            if amount["second"]:
                clause.against["cr"] = int(amount["second"])
                warnings.append(f"DR {amount[0]} was read as {amount['second']} against crushing.")
            clauses.append(clause)
        elif amount or not clauses or (excepting and not places):
            continue
        (clauses[-1].left_out if excepting and not amount else clauses[-1].places).update(places)
        if excepting and amount and len(clauses) == 1:
            clauses[0].left_out, clauses[0].places = clauses[0].places, set()
        piece.use(*fragment.span())
    return clauses


def _against(words: str) -> tuple[str, ...]:
    return (kind,) if (kind := damage_type(words)) else kinds_named(words)


def _described(layer: Armor) -> str:
    everywhere = layer.covers == ALL_BUT_THE_EYES or not layer.covers
    where = "everywhere" if everywhere else f"on the {listed(layer.covers)}"
    facing = ", from the front only" if layer.front_only else ""
    return f"DR is {layer.dr} {where}{facing}"


def covered_by(name: str) -> tuple[Part, ...]:
    """Returns the parts that a piece of armor covers, judged by its name."""
    for words, parts in _GARMENTS.items():
        if re.search(rf"(?i)\b(?:{words})", name):
            return parts
    return PLACES["body"]


def with_details(armor: Armor, piece: Piece) -> Armor:
    """Returns armor with the DR, the PD and the places that are written beside it."""
    listed_dr = armor.dr
    if dr := piece.take(_OWN_DR):
        against = (
            {"cr": int(dr[2])} if dr[2] else armor.dr_against if int(dr[1]) == armor.dr else {}
        )
        armor = armor.but(dr=int(dr[1]), dr_against=against, flexible=armor.flexible or bool(dr[3]))
    if pd := piece.take(_PD):
        armor = armor.but(pd=int(pd[1]))
    if piece.take(_FLEXIBLE):
        armor = armor.but(flexible=True)
    if piece.take(_FRONT):
        armor = armor.but(front_only=True)
    excepting = piece.take(_EXCEPT) if _PLACE.search(piece.rest) else None
    if places := {part for word in piece.take_all(_PLACE) for part in PLACES[word[1].lower()]}:
        covers = set(armor.covers) - places if excepting else places
        armor = armor.but(covers=tuple(part for part in Part if part in covers))
    piece.take_all(_FILLER)
    piece.outcome = _described(armor)
    # Under its plain name, third edition would take it for the suit of its own tables.
    renamed = listed_dr and armor.dr != listed_dr
    return armor.but(name=f"{armor.name} (DR {armor.dr})") if renamed else armor
