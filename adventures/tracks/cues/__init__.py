"""The cues that offer a track. Each file here is one kind, and defines `KIND`."""
