"""Case files, scenes, clues, talk and recaps."""
