"""What the players may know. Their window and their export are given nothing else.

`party_memory.PartyMemory` is the way in. It brings numpy, so import it only when it is wanted.
"""
