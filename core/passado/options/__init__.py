"""One file for each optional rule, and the articles that they come from."""

BETTER_BATTLES = "Steffan O’Sullivan, “Building Better Battles”, Roleplayer #30"
CONCENTRATED_DEFENSE = "Charles Wheatley, “Concentrated Defense”, Roleplayer #27"
MURPS = "“MURPS Advanced Combat”, author unknown"
CINEMATIC_SWORD_PLAY = "“Cinematic Sword Play”, worldsbeyondearth.blogspot.com, April 2016"
BASIC_SET = "The Basic Set’s own optional rules"
