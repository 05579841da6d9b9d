parlor_game(paddles)
