parlor_game(royale)
