"""Advantages and disadvantages.

A trait that only adds to rolls or scores is a row of `passado_assets/traits.toml`. Any other is a
module here with a `TRAITS` tuple, which `registry` finds by itself.
"""
