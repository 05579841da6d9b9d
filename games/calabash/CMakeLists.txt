parlor_game(calabash)
