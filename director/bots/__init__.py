"""How the app plays a ghost or a Star: from the state of a fight or a track to a move."""
