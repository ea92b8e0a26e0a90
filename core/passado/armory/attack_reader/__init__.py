"""Reads what an attack does beyond plain damage, from any format's modifiers and words.

`phrases` and `modifiers` turn text into `Facts`, and `applying` puts those on a `Mode`. `modes`
reads one attack, and `sheets` joins a sheet's traits to its attacks. What is not wholly understood
is never played: it becomes the attack's `reminder`.
"""
