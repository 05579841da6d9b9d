parlor_game(pebbles)
