"""Fighters with counted items, as a stat block gives them."""

from passado.combat.body.items import stock_of
from passado.importers.statblock import read_statblock


def carrying(equipment, scores="ST 12; DX 12; IQ 10; HT 12", more=""):
    skills = "Broadsword-14; Bow-14; Guns (Pistol)-14; Throwing-14"
    block = f"Ann\n{scores}.\nSkills: {skills}.\n{more}Equipment: {equipment}."
    return read_statblock(block).sheet


def counts(figure):
    return {stock.name: stock.left for stock in stock_of(figure)}
