"""Conditions: what ails or occupies a figure.

Each is a `ConditionDef` in a module here, which `registry` finds by itself. An optional rule
declares its own conditions in its own file.
"""
